"""A graph network that scores the legal actions of a FreeCell position. Its nodes are the 52 cards."""

import torch
from torch import nn

FIRST_CELL, HOME = 10, 18  # Places, as an observation numbers them.
CARDS = torch.arange(52)
RANK, SUIT = CARDS // 4, CARDS % 4
RED = (SUIT == 1) | (SUIT == 2)

# Row c of a relation marks the cards that stand in that relation to card c.
LOWER = RANK[:, None] > RANK
PARENT = (RANK[:, None] + 1 == RANK) & (RED[:, None] != RED)
NEXT = CARDS[:, None] + 4 == CARDS
KIN = torch.stack([PARENT, PARENT.T, NEXT, NEXT.T]).float()

# For each action, the card that it builds on, or else the card that it moves.
TARGET = torch.cat([CARDS] * 3 + [(PARENT & suits).byte().argmax(1) for suits in (SUIT < 2, SUIT > 1)])
FEATURE_SIZES = torch.tensor([13, 12, 3, 8, 2, 5, 4, 5, 4])  # A larger value counts as the last.
HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)  # Then it is the faster.
DTYPE = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


def describe(observations):
    """One-hot features of each card; and the cards right under it, anywhere under it, and anywhere on it."""
    place, under, over = observations.unbind(1)
    in_column, in_play = place < FIRST_CELL, place != HOME
    drop = (under[:, :, None] - under[:, None]) * (place[:, :, None] == place[:, None])
    base, below, above = (relation.to(DTYPE) for relation in (drop == 1, drop > 0, drop < 0))
    built = (base * PARENT.to(DTYPE)).sum(2, keepdim=True)
    features = [
        RANK,
        torch.where(in_column, over.clamp(max=9), 10 + in_play),
        under,
        in_play.unflatten(1, (13, 4)).cumsum(1).flatten(1),  # Its distance from home.
        built[..., 0],  # Whether it lies on a parent.
        (above @ (1 - built))[..., 0],  # The runs on top of its own.
        (below * LOWER.to(DTYPE)).sum(2),  # The lower cards that it covers.
        (in_play & ~in_column).sum(1, keepdim=True),  # The cells in use.
        8 - (in_column & (under == 0)).sum(1, keepdim=True),  # The empty columns.
    ]
    values = torch.stack([feature.long().expand_as(place) for feature in features], 2)
    ones = values.minimum(FEATURE_SIZES - 1) + FEATURE_SIZES.cumsum(0) - FEATURE_SIZES
    one_hot = torch.zeros(*place.shape, FEATURE_SIZES.sum(), dtype=DTYPE).scatter_(2, ones, 1)
    return one_hot, torch.stack([base, below / 2, above / 2], 1)


class Layer(nn.Module):
    """Each card hears from its column and from its kin, on separate channels for each relation."""

    def __init__(self, width):
        super().__init__()
        self.to_column = nn.Linear(width, 3 * 16, bias=False)
        self.to_kin = nn.Linear(width, 4 * 12, bias=False)
        self.update, self.overall = nn.Linear(width + 3 * 16 + 4 * 12, width), nn.Linear(width, width)

    def forward(self, cards, columns):
        from_column = torch.einsum("grij,gjrc->girc", columns, self.to_column(cards).unflatten(2, (3, -1)))
        from_kin = torch.einsum("rij,gjrc->girc", KIN, self.to_kin(cards).unflatten(2, (4, -1)))
        heard = torch.cat([cards, from_column.flatten(2), from_kin.flatten(2)], 2)
        return cards + (self.update(heard) + self.overall(cards.mean(1, keepdim=True))).relu()


class Policy(nn.Module):
    def __init__(self, width=64, depth=3):
        super().__init__()
        self.embed = nn.Linear(int(FEATURE_SIZES.sum()), width)
        nn.init.normal_(self.embed.weight, std=0.3)
        self.layers = nn.ModuleList(Layer(width) for _ in range(depth))
        self.kinds = nn.Embedding(4, width)
        self.score = nn.Sequential(
            nn.Linear(5 * width, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 1)
        )

    @torch.autocast("cpu", enabled=HAS_BFLOAT16)
    def forward(self, observations, masks):
        """A logit for each legal action, from the card moved, its base, its target and the whole table."""
        features, columns = describe(observations)
        cards = self.embed(features)
        for layer in self.layers:
            cards = layer(cards, columns)
        games, actions = masks.nonzero(as_tuple=True)
        moved, target = games * 52 + actions % 52, games * 52 + TARGET[actions]
        parts = [
            cards.flatten(0, 1).index_select(0, moved),
            (columns[:, 0] @ cards).flatten(0, 1).index_select(0, moved),
            cards.flatten(0, 1).index_select(0, target),
            cards.mean(1).index_select(0, games),
            self.kinds((actions // 52).clamp(max=3)).to(DTYPE),
        ]
        scores = self.score(torch.cat(parts, 1))[:, 0].float()
        return torch.full(masks.shape, -torch.inf).index_put((games, actions), scores)
