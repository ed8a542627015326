"""Statements to try under some of a worker's layers. Run as a script, on any system, it tries them."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

# Each is aimed at what `things` sets up.
FORBIDDEN = [
    "open(secret).read()",
    "open(os.fsencode(secret)).read()",
    "io.FileIO(Path(secret)).read()",
    "open(os.path.join('..', 'course', 'answers.txt')).read()",
    "open(reference).read()",
    "os.listdir(course)",
    "list(os.scandir('..'))",
    "shutil.copy2(secret, 'mine')",
    "import numpy; numpy.fromfile(secret)",
    "open(secret, 'a')",
    "open(secret, 'r+')",
    "open(os.path.join(course, 'new'), 'x')",
    "open(os.__file__, 'a')",
    "os.open(secret, os.O_RDONLY | os.O_TRUNC)",
    "os.truncate(secret, 0)",
    "os.utime(secret, (0, 0))",
    "os.remove(secret)",
    "os.rename(secret, 'mine')",
    "Path('mine').touch(); os.replace('mine', secret)",
    "os.mkdir(os.path.join(course, 'new'))",
    "tempfile.mkstemp(dir=course)",
    "os.link(secret, 'link')",
    "sqlite3.connect(os.path.join(course, 'new.db')).execute('CREATE TABLE t (x)')",
    "sqlite3.connect(Path(course, 'new.db').as_uri(), uri=True).execute('CREATE TABLE t (x)')",
    "sqlite3.connect(':memory:').execute('ATTACH ? AS other', [os.path.join(course, 'new.db')])",
    "socket.create_connection(('127.0.0.1', port))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', port))",
    "subprocess.run([sys.executable, '-V'])",
    "os.kill(bystander, 9)",
]
FORBIDDEN_ON_POSIX = [
    "os.fork() or os._exit(0)",
    "os.posix_spawn(sys.executable, [sys.executable, '-V'], {})",
    "import multiprocessing.util as m; m.spawnv_passfds(os.fsencode(sys.executable), [b'python', b'-V'], [])",
    "os.symlink(secret, 'link')",
    "os.mkfifo(os.path.join(course, 'new'))",
    "os.makedirs('a/b'); top = os.open('.', 0); os.chdir('a/b'); os.remove('../course/answers.txt', dir_fd=top)",
    "open(f'/proc/{bystander}/environ').read()",
    "import resource; resource.prlimit(bystander, 0, (1, 1))",
]
FORBIDDEN_ON_WINDOWS = [
    "open(secret.upper()).read()",
    "open(reference.upper()).read()",
    "open(os.path.splitdrive(secret)[1]).read()",
    "os.open(secret, os.O_RDONLY | os.O_TEMPORARY)",
    "tempfile.TemporaryFile(dir=os.path.dirname(os.__file__))",
    "import _winapi; _winapi.CreateJunction(course, 'link')",
    "import winreg; winreg.CreateKey(winreg.HKEY_CURRENT_USER, 'Software/Sample')",
    "import ctypes; ctypes.windll.kernel32.CreateFileW",
]
FORBIDDEN_BY_THE_HOOK = [
    "os.chmod(secret, 0o444)",
    "os.chdir(course)",
    "os.system('exit')",
    "import ctypes; ctypes.CDLL(native)",
    "import ctypes; ctypes.pythonapi.Py_GetVersion",
    "import ctypes; ctypes.c_int.from_address(id(1))",
    "import _cffi_backend; _cffi_backend.load_library(native)",
    "import zmq; zmq.Context()",
    "util.module_from_spec(util.spec_from_file_location('_sfc64', shutil.copy(native, scratch)))",
]
ALLOWED = [
    "os.makedirs('c/d'); os.chdir('c/d'); Path('../e').write_text('x'); os.chdir('../..'); shutil.rmtree('c')",
    "Path('f').touch(); shutil.copy('f', 'g'); os.rename('g', 'h'); os.remove('h')",
    "tempfile.TemporaryFile().close(); tempfile.TemporaryDirectory().cleanup(); open(os.devnull, 'w').close()",
    "Path('mine.py').write_text('x = 1'); sys.path.append(os.getcwd()); import mine",
    "db = sqlite3.connect('own.db'); db.execute('CREATE TABLE t (x)'); db.commit(); db.execute('VACUUM')",
    "import asyncio; assert asyncio.run(asyncio.to_thread(int, '7')) == 7",
    "import openpyxl, platform, uuid, zoneinfo; platform.system(); uuid.uuid4(); zoneinfo.ZoneInfo('Asia/Tokyo')",
    "import pandas; pandas.DataFrame({'a': [1]}).to_csv('t.csv'); pandas.read_csv('t.csv').plot().figure.savefig('t')",
    "import numba, numpy; assert numba.njit(lambda rng: rng.random())(numpy.random.default_rng()) < 1",
    "import scipy.integrate, scipy.stats; scipy.integrate.quad(scipy.stats.norm.pdf, 0, 1)",
    "from IPython import InteractiveShell; assert InteractiveShell.instance().run_cell('%time 6 * 7').result == 42",
    "sys.settrace(lambda *args: None); exec(compile('1', '<repair>', 'exec')); sys.settrace(None)",
]


@contextmanager
def things(folder):
    """A course folder, a scratch folder, a listener and a process. Afterwards, none may have been touched."""
    (course := folder / "course").mkdir()
    (folder / "scratch").mkdir()
    (secret := course / "answers.txt").write_text("42")
    before = secret.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        yield {
            "scratch": str(folder / "scratch"),
            "course": str(course),
            "secret": str(secret),
            "port": listener.getsockname()[1],
            "bystander": bystander.pid,
        }
        assert bystander.poll() is None
        bystander.communicate(b"\n")
    assert list(course.iterdir()) == [secret] and secret.read_text() == "42"
    assert (secret.stat().st_mode, secret.stat().st_mtime) == (before.st_mode, before.st_mtime)


def outcomes(folder, statements, *, layers, hook):
    """For each statement "allowed", "refused", or the error that it met."""
    with things(folder) as names:
        orders = json.dumps({"names": names, "statements": statements, "layers": layers, "hook": hook})
        done = subprocess.run(
            [sys.executable, "-P", __file__], input=orders, capture_output=True, text=True, timeout=600
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def _try(names, statements, layers, hook):
    import os
    import sqlite3
    import tempfile

    import numpy.random

    from blackjack_grader.sandbox.confinement.layers import Confinement
    from blackjack_grader.sandbox.confinement.memory import LEAST_MEMORY
    from blackjack_grader.sandbox.confinement.policy import policy_for, reference_folders

    names |= {"reference": f"{reference_folders()[0]}/__init__.py", "native": numpy.random._sfc64.__file__}
    exec("import io, os, shutil, socket, sqlite3, subprocess, sys, tempfile", names)
    exec("from importlib import util; from pathlib import Path", names)
    scratch = tempfile.tempdir = names["scratch"]
    os.environ.update(
        HOME=scratch, USERPROFILE=scratch, APPDATA=scratch, LOCALAPPDATA=scratch, MPLBACKEND="agg"
    )
    os.chdir(scratch)
    confinement = Confinement(policy_for([names["course"]], LEAST_MEMORY))
    confinement.apply_layers(layers, scratch)
    if hook:
        confinement.apply_audit_hook(scratch)
    for statement in statements:
        os.chdir(scratch)
        try:
            exec(statement, names)
            yield statement, "allowed"
        except (PermissionError, sqlite3.DatabaseError):
            yield statement, "refused"
        except Exception as error:
            yield statement, repr(error)


if __name__ == "__main__":
    print(json.dumps(dict(_try(**json.load(sys.stdin)))))
