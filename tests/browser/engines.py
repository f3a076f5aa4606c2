"""Firefox and WebKit: Playwright's own builds where it can get them, else Debian's, through selenium."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from pack.cache import ROOT
from tests.chromium import install_from_system

GECKODRIVER_HOME = ROOT / ".cache" / "geckodriver"


class PlaywrightTab:
    def __init__(self, page):
        self.visit, self.reload, self.value_of = page.goto, page.reload, page.evaluate
        self.click, self.attach = page.click, page.set_input_files


class SeleniumTab:
    def __init__(self, driver):
        self.driver, self.visit, self.reload = driver, driver.get, driver.refresh

    def value_of(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        # WebKit's driver does not scroll to what `content-visibility` has put off.
        self.value_of(f"document.querySelector('{selector}').scrollIntoView({{block: 'center'}})")
        self.value_of("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.driver.find_element("css selector", selector).click()

    def attach(self, selector, path):
        self.value_of(f"document.querySelector('{selector}').hidden = false")
        self.driver.find_element("css selector", selector).send_keys(str(path))


@contextmanager
def open_tab(playwright, name):
    """A tab in "firefox" or "webkit", or None if neither way can provide that browser."""
    engine = getattr(playwright, name)
    if not Path(engine.executable_path).exists() and not shutil.which(DEBIAN_PROGRAMS[name]):
        libraries = ["--with-deps"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []  # it takes root
        subprocess.call([sys.executable, "-m", "playwright", "install", *libraries, name])
    if Path(engine.executable_path).exists():
        with engine.launch() as browser:
            yield PlaywrightTab(browser.new_page())
    else:
        with (debian_firefox if name == "firefox" else debian_webkit)() as driver:
            yield driver and SeleniumTab(driver)


DEBIAN_PROGRAMS = {"firefox": "firefox-esr", "webkit": "WebKitWebDriver"}


@contextmanager
def debian_firefox():
    from selenium import webdriver

    firefox, geckodriver = program("firefox-esr", "firefox-esr"), find_geckodriver()
    if not (firefox and geckodriver):
        yield None
        return
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        yield driver


@contextmanager
def debian_webkit():
    from selenium import webdriver

    driver_path, xvfb = program("WebKitWebDriver", "webkit2gtk-driver"), program("Xvfb", "xvfb")
    if not (driver_path and xvfb):
        yield None
        return
    with subprocess.Popen(
        [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24"], stdout=subprocess.PIPE
    ) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def program(name, package):
    if not shutil.which(name):
        install_from_system(package)
    return shutil.which(name)


def find_geckodriver():
    """Debian has no package of it; conda-forge has."""
    path = os.pathsep.join([os.environ["PATH"], str(GECKODRIVER_HOME / "bin")])
    if not shutil.which("geckodriver", path=path) and shutil.which("micromamba"):
        subprocess.call(
            ["micromamba", "create", "-qy", "-p", GECKODRIVER_HOME, "-c", "conda-forge", "geckodriver"]
        )
    return shutil.which("geckodriver", path=path)
