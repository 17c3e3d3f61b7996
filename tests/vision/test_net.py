import numpy as np
import pytest

from puzzlelens_vision.finding import net


@pytest.mark.parametrize("shape", [(22, 22), (34, 7), (6, 34), (14, 15)])
def test_a_large_net_is_fitted_as_if_it_were_solved_at_once(shape, monkeypatch):
    random = np.random.default_rng(0)
    places = np.arange(shape[1]) + random.normal(0, 0.05, shape)
    sighted = places[1:] + random.normal(0, 0.1, places[1:].shape)
    trust = random.uniform(size=sighted.shape)
    assert places.size > net.SOLVED_AT_ONCE
    in_bands = net.fit_net(places, sighted, trust)
    monkeypatch.setattr(net, "SOLVED_AT_ONCE", places.size)
    assert in_bands == pytest.approx(net.fit_net(places, sighted, trust), abs=1e-8)
