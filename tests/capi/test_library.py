"""libfreecell as `make library` installs it, from C."""

import re

import pytest

import freecell
from builds import CHECKOUT, make, manual_example, need, run

pytestmark = pytest.mark.slow

PREFIX = CHECKOUT / "build" / "library"
INCLUDE = f"-I{PREFIX}/include"
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    make("library")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def signature():
    return sum(result.states for result in freecell.analyze_iter("1-32000", jobs=1))


@pytest.fixture
def example(tmp_path):
    """Writes the manual's example, and gives what it must print."""
    (tmp_path / "example.c").write_text(manual_example("c"))
    return " ".join(map(str, freecell.solve(617).moves)) + "\n"


def test_the_c_tests_pass_under_the_sanitizers(signature):
    make("sanitized-library")
    sources = [CHECKOUT / "tests/capi/library_test.c", CHECKOUT / "build/c/libfreecell_sanitized.a"]
    flags = [
        "-g",
        "-pthread",
        "-fsanitize=address,undefined",
        "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc",
    ]
    run("cc", INCLUDE, *flags, *sources, "-o", "test")
    assert run("./test") == f"{signature}\n"


@pytest.mark.parametrize("variables", [{}, {"FREECELL_BASELINE": 1}])
def test_each_copy_of_the_core_reproduces_the_signature(signature, variables):
    run("cc", INCLUDE, CHECKOUT / "bench/library.c", PREFIX / "lib/libfreecell.a", "-o", "bench")
    assert int(run("./bench", "32000", **variables).split()[0]) == signature


def test_it_needs_only_libc_and_exports_only_the_header():
    need("readelf", "nm")
    shared = PREFIX / "lib/libfreecell.so"
    assert re.findall(r"NEEDED.*\[(lib\w+)", run("readelf", "-d", shared)) == ["libc"]
    declared = re.findall(
        r"^FREECELL_API .*?(freecell_\w+)\(", (PREFIX / "include/freecell.h").read_text(), re.M
    )
    assert sorted(run("nm", "-Dj", "--defined-only", shared).split()) == sorted(declared)


def test_it_cannot_print_or_abort_and_keeps_no_state():
    need("nm")
    symbols = run("nm", PREFIX / "lib/libfreecell.a")
    assert not re.findall(r" U (abort|exit|__assert_fail|f?puts|f?printf|f?write|_?Py\w+)$", symbols, re.M)
    # The two that it has are Cython's mark of a module, which nothing reads, and the choice of a copy.
    variables = re.findall(r" [bB] (\S+)$", symbols, re.M)
    assert [name for name in variables if not name.startswith(("fc_is_main_", "copy"))] == []


def test_pkg_config_finds_it(example):
    need("pkg-config")
    flags = run("pkg-config", "--cflags", "--libs", "freecell", PKG_CONFIG_PATH=PREFIX / "lib/pkgconfig")
    run("cc", "-std=c99", *STRICT, "example.c", *flags.split())
    assert run("./a.out", LD_LIBRARY_PATH=PREFIX / "lib") == example


def test_the_header_serves_cpp(example):
    need("c++")
    run("c++", *STRICT, INCLUDE, "-xc++", "example.c", "-xnone", PREFIX / "lib/libfreecell.a")
    assert run("./a.out") == example


def test_cmake_finds_it(example, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(user C)
        find_package(freecell {freecell.__version__} REQUIRED)
        foreach(library freecell freecell_static)
          add_executable(with_${{library}} example.c)
          target_link_libraries(with_${{library}} freecell::${{library}})
        endforeach()
    """)
    run("cmake", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}", ".")
    run("cmake", "--build", ".")
    assert run("./with_freecell") == run("./with_freecell_static") == example


def test_the_example_that_takes_hints_wins():
    run("cc", *STRICT, INCLUDE, CHECKOUT / "examples/hints.c", PREFIX / "lib/libfreecell.a")
    board = freecell.Board.deal(617)
    for line in run("./a.out", "617").splitlines():
        move, cards = line.split(maxsplit=1)
        assert tuple(cards.split()) == tuple(board.moved_cards(move))
        board.push(move)
    assert board.is_won()
