"""Nothing is lost: each fault is brought about in real processes."""

import os
import resource
import signal
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from digitising_tools import accept, book, stored_puzzles
from puzzlelens import InputError, inputs
from puzzlelens.collection import Collection
from puzzlelens.collection.run import executors, opener
from waiting import PATIENCE, eventually, has_ended


def assert_resumes_to_an_unbroken_runs_result(shelf):
    assert shelf.digitise() == 0
    assert shelf.digitise(to="unbroken/out") == 0
    assert shelf.pages() == shelf.pages("unbroken/out")
    assert Path("out/report.html").read_text() == Path("unbroken/out/report.html").read_text()


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_stopped_run_leaves_no_worker_behind_and_resumes(shelf, stop, code):
    shelf.set_fault("p3", "hang")
    run = shelf.start_digitising("--jobs", "2", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    worker = shelf.worker_hung_on("p3")
    eventually(lambda: len(shelf.pages()) == 7)
    os.killpg(run.pid, stop)  # As a terminal does.
    assert shelf.finish(run) == code
    assert ("run the same command to resume" in shelf.err) == (stop == signal.SIGINT)
    eventually(lambda: has_ended(worker))
    assert shelf.digitise() == 0
    assert "1 page to read; 7 skipped" in shelf.err
    assert_resumes_to_an_unbroken_runs_result(shelf)


def test_a_kill_in_the_middle_of_a_save_is_rolled_back(shelf):
    shelf.digitise()
    before = shelf.pages()
    Path("half_saved.py").write_text("""
import os, pathlib
from puzzlelens.collection.store.database import Database
with Database(pathlib.Path("out")).change() as connection:
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("UPDATE puzzles SET reading = zeroblob(100000)")
    os.kill(os.getpid(), 9)
""")
    assert shelf.finish(shelf.start("half_saved")) == -9
    assert Path("out/collection.sqlite-journal").exists()
    assert shelf.pages() == before


def digitise_with_room(shelf, kilobytes):
    limit = (kilobytes * 1024,) * 2
    run = shelf.start_digitising("--jobs", "1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    return shelf.finish(run)


def test_a_full_disk_stops_the_run_with_a_sentence_at_each_stage_and_it_resumes(shelf):
    Path("book.txt").write_bytes(book(range(40)))
    for kilobytes in (1, 80):  # As the collection is made, then among the pages.
        assert digitise_with_room(shelf, kilobytes) == 3
        assert "out cannot be saved: the disk is full" in shelf.err
    assert 0 < len(shelf.pages()) < 40
    assert shelf.digitise() == 0
    Path("out/report.html").unlink()
    assert digitise_with_room(shelf, 8) == 3
    assert "out/report.html cannot be written" in shelf.err
    assert [path.name for path in Path("out").glob("*report*")] == []
    assert_resumes_to_an_unbroken_runs_result(shelf)


def test_a_crash_or_an_exception_fails_one_page_which_the_next_run_reads(shelf):
    shelf.set_fault("p2", "crash")
    shelf.set_fault("p5", "raise")
    assert shelf.finish(shelf.start_digitising("--jobs", "1")) == 3
    assert shelf.errors() == {
        2: f"book.txt, page 2 could not be read: its worker crashed ({signal.strsignal(signal.SIGSEGV)}).",
        5: "book.txt, page 5 could not be read: there is not enough memory.",
    }
    assert "6 solved" in shelf.out
    assert_resumes_to_an_unbroken_runs_result(shelf)


def test_a_worker_that_is_killed_fails_one_page(shelf):
    shelf.set_fault("p4", "hang")
    run = shelf.start_digitising("--jobs", "1")
    shelf.worker_hung_on("p4").kill()
    assert shelf.finish(run) == 3
    assert shelf.errors() == {
        4: "book.txt, page 4 could not be read: its worker was killed, perhaps for lack of memory."
    }


def test_a_page_past_the_time_limit_fails_alone(shelf):
    shelf.set_fault("p2", "hang")
    run = shelf.start_digitising("--jobs", "1", "--timeout", "4", "--pages", "1-3")
    worker = shelf.worker_hung_on("p2")
    assert shelf.finish(run) == 3
    assert has_ended(worker)
    assert shelf.errors() == {2: "book.txt, page 2 ran past the time limit of 4 seconds; --timeout allows more."}
    assert_resumes_to_an_unbroken_runs_result(shelf)


def print_blank_pdf():
    Image.new("L", (60, 80), "white").save("blank.pdf")


def test_a_pdf_that_crashes_its_decoder_fails_alone_and_costs_no_earlier_work(shelf):
    print_blank_pdf()
    shelf.set_fault("count_pages", "crash")
    crash = f"blank.pdf could not be opened: its worker crashed ({signal.strsignal(signal.SIGSEGV)})."
    assert shelf.finish(shelf.start_digitising("blank.pdf", "--jobs", "1")) == 3
    assert (shelf.errors(), "8 solved" in shelf.out) == ({1: crash}, True)
    shelf.digitise("blank.pdf")
    assert shelf.finish(shelf.start_digitising("blank.pdf")) == 3
    assert (shelf.errors(), len(shelf.pages()), crash in shelf.err) == ({}, 9, True)


def test_a_pdf_that_hangs_its_decoder_fails_alone(shelf, monkeypatch):
    print_blank_pdf()
    shelf.set_fault("count_pages", "hang")
    shelf.spread_faults_to_this_process()
    monkeypatch.setattr(opener, "_MIN_SECONDS", 0)
    assert shelf.digitise("blank.pdf", "--timeout", "0.5") == 3
    assert shelf.errors() == {1: "blank.pdf could not be opened: its worker did not answer within 0.5 seconds."}


def test_a_page_that_crashes_as_it_is_cut_out_for_a_cluster_is_an_error_of_that_page(shelf):
    print_blank_pdf()
    shelf.set_fault("excerpt", "crash")
    shelf.spread_faults_to_this_process()
    (sheet,) = inputs.split("blank.pdf")
    with closing(opener.Opener(PATIENCE)) as cutter:
        with pytest.raises(InputError, match=r"blank\.pdf could not be opened: its worker crashed"):
            cutter.portable(sheet)
        shelf.mend("excerpt")
        assert cutter.portable(sheet).picture.data.startswith(b"%PDF")


def test_a_second_run_is_turned_away_while_review_goes_on(shelf):
    shelf.set_fault("p8", "hang")
    first = shelf.start_digitising("--jobs", "1")
    shelf.worker_hung_on("p8")
    eventually(lambda: len(shelf.pages()) == 7)
    assert shelf.digitise() == 2
    assert "out is in use by another run" in shelf.err
    with Collection.open("out") as collection:
        assert collection.database.is_being_filled()
    accept(stored_puzzles()[0])
    shelf.mend("p8")
    assert shelf.finish(first) == 0
    assert [page["puzzles"][0].get("reviewed") for page in shelf.pages()] == [True, *[None] * 7]


def test_two_runs_that_start_together_cannot_damage_a_new_collection(shelf):
    runs = [shelf.start_digitising("--jobs", "1") for _ in range(2)]
    assert sorted(map(shelf.finish, runs)) in ([0, 0], [0, 2])
    assert_resumes_to_an_unbroken_runs_result(shelf)


def test_dask_workers_need_no_shared_disk_and_the_run_waits_if_the_last_one_dies(shelf, monkeypatch):
    from distributed import Client

    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    loopback = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shelf.start("dask", "scheduler", "--host", address, *loopback, **quiet)
    worker_options = [address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--local-directory", "."]
    Path("elsewhere").mkdir()
    shelf.start("dask", "worker", *worker_options, *loopback, cwd="elsewhere", **quiet)
    with Client(address, timeout=240, set_as_default=False) as client:
        client.wait_for_workers(1)

    with monkeypatch.context() as older:
        older.setattr(executors.metadata, "version", lambda name: "2020.1")
        assert shelf.run("digitise", "book.txt", "-o", "other", "--scheduler", address) == 3
    assert "of Dask, and this machine has 2020.1. Install the same version" in shelf.err

    shelf.set_fault("p3", "hang")
    shelf.set_fault("p6", "crash")
    run = shelf.start_digitising("--scheduler", address)
    reader = shelf.worker_hung_on("p3")
    Path("book.txt").rename("away.txt")
    dask_worker = reader.parent()
    dask_worker.kill()
    eventually(lambda: has_ended(dask_worker) and has_ended(reader))
    shelf.mend("p3")
    assert any(line.startswith("Waiting for a worker") for line in run.stderr)
    shelf.start("dask", "worker", *worker_options, *loopback, cwd="elsewhere", **quiet)
    assert shelf.finish(run) == 3
    assert list(shelf.errors()) == [6]
    assert len(shelf.pages()) == 8
    Path("away.txt").rename("book.txt")
    assert_resumes_to_an_unbroken_runs_result(shelf)


def test_a_scheduler_that_is_not_there(shelf, monkeypatch):
    monkeypatch.setattr(executors, "_CONNECTING_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert shelf.run("digitise", "book.txt", "-o", "out", "--scheduler", address) == 3
    assert f"The Dask scheduler at {address} cannot be reached." in shelf.err
