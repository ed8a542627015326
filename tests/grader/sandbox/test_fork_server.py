import os
import sys

import psutil
import pytest

from blackjack_grader.sandbox.fork_server import ForkServer, GraderFault


@pytest.mark.skipif(os.name == "nt", reason="the launcher is imitated with a shell script")
def test_behind_a_launcher_the_worker_itself_is_watched_and_ended(tmp_path, monkeypatch):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    with ForkServer([], [], fork=False, system_layers=False) as server:
        worker = server.spawn(tmp_path)
        assert worker.process.ppid() == worker.child.pid
        assert os.path.samefile(worker.process.cwd(), tmp_path)
        replies = os.dup(worker.replies.fileno())
        worker.close()
    # The pipe ends only when every process that holds it has.
    with open(replies, "rb") as pipe:
        assert pipe.read() == b""
    assert not psutil.pid_exists(worker.child.pid)


@pytest.mark.skipif(os.mkdir not in os.supports_dir_fd, reason="a path that long cannot be named")
def test_its_folder_is_removed_however_deep():
    with ForkServer([], [], fork=False) as server:
        folder = os.open(server.folder, os.O_RDONLY)
        for _ in range(1100):
            os.mkdir("deep", dir_fd=folder)
            folder, parent = os.open("deep", os.O_RDONLY, dir_fd=folder), folder
            os.close(parent)
        os.close(folder)
    assert not server.folder.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no root")
def test_without_root_it_does_not_fall_back_to_our_own_user(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(GraderFault, match="Only root"):
        ForkServer([], [], unprivileged=True)
