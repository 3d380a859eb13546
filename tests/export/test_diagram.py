from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from neuropro import formula as f
from neuropro.engine.analysis.space import Space
from neuropro.export.diagram import MOST_LINKS, lay_out
from neuropro.export.diagram_svg import draw
from neuropro.formula import Working
from tests.export.specimens import SPECIMENS, specimen, wide


@pytest.mark.parametrize("name", SPECIMENS)
def test_nodes_stand_apart_and_links_run_forward(name):
    diagram = lay_out(specimen(name).network.formula)
    nodes = diagram.nodes
    for a, b in combinations(nodes.values(), 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= a.height
    assert all(0 < node.x < diagram.width and diagram.node_at(node.x, node.y) is node for node in nodes.values())
    assert all(nodes[link.source].x < nodes[link.target].x for link in diagram.shown)
    texts = [one.text for one in ElementTree.fromstring(draw(diagram)).findall(".//{*}title")]
    assert sorted(texts) == sorted(node.label for node in nodes.values())


def test_links_and_biases_are_the_networks_weights():
    network = specimen("pruned").network
    diagram = lay_out(network.formula)
    drawn = [link.weight for link in diagram.shown] + [node.bias for node in diagram.nodes.values()]
    assert sorted(filter(None, drawn)) == sorted(filter(None, network.model.weights))


def test_chains_are_untangled():
    order = [3, 0, 4, 2, 1]
    scaled = tuple(f.Line(f"x{k}", "x", f.Value(str(k))) for k in range(5))
    level = f.Level("", tuple(f.Line(f"s{k}", "s", f.linear(f.Ref(f"x{order[k]}"), 0.5)) for k in range(5)))
    final = tuple(f.Line(f"y{k}", "y", f.linear(f.Ref(f"s{order[k]}"), -1)) for k in range(5))
    diagram = lay_out(f.Formula((), scaled, (level,), final, ()))
    assert all(diagram.nodes[link.source].y == diagram.nodes[link.target].y for link in diagram.shown)


def test_a_dense_network_shows_its_strongest_links_and_says_so():
    diagram = lay_out(wide().network.formula)
    assert len(diagram.shown) <= MOST_LINKS < diagram.link_count
    shown = {link for link in diagram.shown if link.target == "s1_1"}
    assert min(abs(link.weight) for link in shown) >= max(
        abs(one.weight) for one in set(diagram.incoming["s1_1"]) - shown
    )
    assert f"of {diagram.link_count}" in draw(diagram)
    assert len(diagram.touching("s1_1")) == 601


def test_signals_are_the_engines():
    study = specimen("dense")
    network = study.network
    signals = network.model.signals(
        network.inputs.encode(network.inputs.match(network.columns_in(study.frame)), np.arange(len(study.frame)))
    )
    for row in range(0, len(study.frame), 4):
        working = Working(network.formula, Space(network).case_at(study.frame, row))
        assert list(working.lines.values()) == pytest.approx(signals[1:, row], abs=1e-9)
