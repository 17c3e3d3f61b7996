import numpy  # noqa: F401 (loads the BLAS in question)
from threadpoolctl import threadpool_info, threadpool_limits

from puzzlelens_vision.threads import one_blas_thread


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_callers_limit_comes_back_after_the_last_reader(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with threadpool_limits(2, user_api="blas"):
        before = threads()
        with one_blas_thread():
            with one_blas_thread():
                assert 1 in threads()
            assert 1 in threads()
        assert threads() == before
