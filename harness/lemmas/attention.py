"""The paper's graph attention network, on a proof's clauses and their path features."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch_geometric.nn import GATConv
from torch_geometric.utils import to_undirected

from lemmata.harness.lemmas.examples import LemmaExamples
from lemmata.harness.lemmas.proof_graph import Values
from lemmata.sidecar.wire import Mask

WIDTH, HEADS, LAYERS = 32, 4, 3
EPOCHS = 10
PROOFS_A_BATCH = 32
LEARNING_RATE = 0.005


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, features: int) -> None:
        super().__init__()
        self.paths = torch.nn.EmbeddingBag(features, WIDTH, mode="sum", include_last_offset=True)
        torch.nn.init.normal_(self.paths.weight, std=0.02)
        self.layers = torch.nn.ModuleList(
            GATConv(WIDTH, WIDTH // HEADS, HEADS) for _ in range(LAYERS)
        )
        self.verdict = torch.nn.Linear(WIDTH, 1)

    def forward(self, bags: tuple[Any, ...], edges: Any) -> Any:
        nodes = self.paths(*bags)
        for layer in self.layers:
            nodes = nodes + torch.nn.functional.elu(layer(nodes, edges))
        return self.verdict(nodes)[:, 0]


def batches(examples: LemmaExamples) -> Iterator[tuple[slice, tuple[Any, ...], Any]]:
    """Whole proofs: their rows, the paths of each row as a bag, and their edges."""
    firsts = np.searchsorted(examples.problem, range(0, len(examples.names), PROOFS_A_BATCH))
    for first, end in zip(firsts, [*firsts[1:], len(examples.problem)], strict=True):
        paths, parents = examples.paths[first:end].log1p(), examples.edges[:, 0]
        edges = examples.edges[(first <= parents) & (parents < end)] - first
        bags = tuple(map(torch.tensor, (paths.indices, paths.indptr, paths.data)))
        yield slice(first, end), bags, to_undirected(torch.tensor(edges.T))


def attention_scores(examples: LemmaExamples, train: Mask, wanted: Mask) -> Values:
    """The network sees whole graphs, but the labels of the training lemmas only."""
    torch.manual_seed(0)
    network, graphs = Network(examples.paths.shape[1]), list(batches(examples))
    labels, taught = torch.tensor(examples.useful).float(), torch.tensor(train)
    loss = torch.nn.BCEWithLogitsLoss()
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, fused=True)
    for _ in range(EPOCHS):
        for rows, bags, edges in map(graphs.__getitem__, torch.randperm(len(graphs))):
            if taught[rows].any():
                optimiser.zero_grad()
                loss(network(bags, edges)[taught[rows]], labels[rows][taught[rows]]).backward()
                optimiser.step()
    with torch.no_grad():
        scores = torch.cat([network(bags, edges) for _, bags, edges in graphs])
    return np.asarray(scores.numpy()[wanted])
