import json
import re

from pack.licences import NOTICES, components, licences
from pack.parts import npm_package, unzip, wheels


def test_each_crate_that_apache_does_not_cover_has_a_notice():
    crates = components(unzip(wheels()["python_calamine"]))
    others = {name for name, _, licence in crates if "Apache-2.0" not in licence or " AND " in licence}
    notices = (NOTICES / "python_calamine" / "rust-crates.txt").read_text("utf-8")
    assert "calamine" in others
    assert others <= set(re.findall(r"[\w-]+", notices))


def test_the_notices_are_for_the_python_that_ships():
    # After an upgrade, compare notices/Pyodide with CPython's LICENSE and Doc/license.rst.
    lock = json.loads((npm_package("pyodide") / "pyodide-lock.json").read_bytes())
    assert lock["info"]["python"].startswith("3.14.")


def test_the_apache_text_stands_where_the_notices_say():
    title = r"^Apache-2\.0\n=+\n\nApache License\b"
    assert re.search(title, licences(), re.MULTILINE)
