"""Other people's Python, as bytecode: the standard library, numpy, Jinja, chardet and python-calamine."""

from pack.cache import PACK, SITE, Files
from pack.parts import npm_package, unzip, wheels
from pack.wasm import to_bytecode

EMBEDDED = PACK / "embedded"
NUMPY_EXTENSION = "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"

# Modules that numpy and Jinja import as they start, and that the product never calls.
LEFT_OUT = (
    "jinja2/bccache.py",
    "jinja2/compiler.py",  # templates are compiled by the build
    "jinja2/lexer.py",
    "jinja2/parser.py",
    "numpy/_array_api_info.py",
    "numpy/_core/_add_newdocs.py",
    "numpy/_core/_add_newdocs_scalars.py",
    "numpy/lib/_arraypad_impl.py",
    "numpy/lib/_npyio_impl.py",
    "numpy/lib/_polynomial_impl.py",
    "numpy/lib/_scimath_impl.py",
    "numpy/lib/format.py",
    "numpy/lib/mixins.py",
    "numpy/linalg/__init__.py",
    "numpy/matrixlib/__init__.py",
    "numpy/matrixlib/defmatrix.py",
)
# The same for the standard library, whose real modules come with the rest of it.
PUT_OFF = (
    "asyncio/base_events.py",  # Pyodide brings its own event loop, and a browser has no sockets
    "asyncio/base_subprocess.py",
    "asyncio/selector_events.py",
    "asyncio/streams.py",
    "asyncio/subprocess.py",
    "ctypes/__init__.py",
    "ipaddress.py",
    "pickle.py",
    "platform.py",
    "selectors.py",
    "socket.py",
    "subprocess.py",
)
STAND_INS = dict.fromkeys(LEFT_OUT, "left_out.py") | {
    "numpy/ma/__init__.py": "masked.py",
    "chardet/pipeline/language.py": "languages.py",
}
# Parts of numpy that it loads only when asked for them.
ABSENT = ("f2py", "fft", "linalg", "ma", "matrixlib", "polynomial", "random", "testing")


def standard_library() -> Files:
    files = unzip(npm_package("pyodide") / "python_stdlib.zip")
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    return to_bytecode(sources)


def put_off() -> Files:
    return to_bytecode(dict.fromkeys(PUT_OFF, (EMBEDDED / "left_out.py").read_bytes()))


def start_up() -> Files:
    """Our modules that run before Pyodide's own."""
    modules = EMBEDDED / "sitecustomize.py", EMBEDDED / "warm_up.py", SITE / "judge_gap/precompiled.py"
    return to_bytecode({path.name: path.read_bytes() for path in modules})


def packages() -> Files:
    """What the wheels hold for a running Python, with the stand-ins in place."""
    files = {name: content for wheel in wheels().values() for name, content in unzip(wheel).items()}
    absent = tuple(f"numpy/{name}/" for name in ABSENT)
    wanted = {
        name: content
        for name, content in files.items()
        if name.endswith((".py", ".bin", "-emscripten.so"))
        and "/tests/" not in name
        and not name.startswith(absent)
    }
    stand_ins = {name: (EMBEDDED / stand_in).read_bytes() for name, stand_in in STAND_INS.items()}
    return to_bytecode(wanted | stand_ins, signatures=False)
