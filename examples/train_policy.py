"""Train a network to play FreeCell, and have it play from deal 1 on, with no search and no solver.

The network plays, and the solver labels the positions that it gets into (DAgger: Ross, Gordon and Bagnell,
2011). It learns a little from the solver's own action, and mostly from which actions leave an easy win.
"""

import argparse
import time

import torch
from policy_network import Policy

import freecell

TRAINING_DEALS = range(10_000_001, 40_000_001)
PLAY = {"autoplay": True, "avoid_repeats": True, "autoreset": False}
GAMES = 128  # A round takes one position from each.
EASY = 20  # A win is easy if the solver finds it within this many states.
IMITATION = 0.03  # The weight of the solver's action, against that of the easy wins.


def logits_of(policy, step):
    return policy(torch.from_numpy(step.observations), torch.from_numpy(step.masks))


def train(policy, rounds, seed):
    """Print the learning curve: every game is a new deal, so its outcome is a fair test."""
    batch = freecell.BoardBatch(
        GAMES, seed=seed, deals=TRAINING_DEALS, max_steps=150, max_states=2000, **PLAY
    )
    optimizer = torch.optim.AdamW(policy.parameters(), lr=3e-3, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda i: min((i + 1) / 50, 1 - i / rounds))
    step, won, played = batch.observe(), 0, 0
    for done in range(1, rounds + 1):
        advice, easy = batch.solver_actions(), batch.winning_masks(max_states=EASY)
        logits = logits_of(policy, step)
        imitation = torch.nn.functional.cross_entropy(logits, torch.from_numpy(advice), ignore_index=-1)
        chance_of_easy = (logits.softmax(1) * torch.from_numpy(easy)).sum(1).mean()
        optimizer.zero_grad()
        (IMITATION * imitation - chance_of_easy).backward()
        torch.nn.utils.clip_grad_norm_(policy.parameters(), 0.1, foreach=True)
        optimizer.step()
        schedule.step()

        step = batch.step(logits.argmax(1))
        over = step.terminated | step.truncated | (advice < 0)  # A game that the solver gives up is lost.
        won, played = won + step.won.sum(), played + over.sum()
        step = batch.reset(where=over)
        if done % max(rounds // 10, 1) == 0 and played:
            print(f"{done * GAMES:,} positions: won {won / played:.1%} of {played:,} games", flush=True)
            won = played = 0


@torch.no_grad()
def play(policy, deals):
    """Take the best-scored action until each game ends. Return how many are won."""
    batch, won = freecell.BoardBatch(len(deals), **PLAY), 0
    batch.reset(starts=deals)
    while len(batch):
        step = batch.step(logits_of(policy, batch.observe()).argmax(1))
        won += step.won.sum()
        batch = batch.take(~(step.terminated | step.truncated))
    return won


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8000, help=f"train on this many × {GAMES} positions")
    parser.add_argument("--deals", type=int, default=1000, help="then play deals 1 to this")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1, help="for PyTorch")
    parser.add_argument("--save", metavar="FILE", type=argparse.FileType("wb"), help="keep the weights there")
    args = parser.parse_args()
    if min(args.rounds, args.deals, args.threads) < 1 or args.seed < 0:
        parser.error("the rounds, deals and threads must be at least 1, and the seed at least 0")
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    policy, started = Policy(), time.process_time()
    train(policy, args.rounds, args.seed)
    print(f"trained in {time.process_time() - started:.0f} s of CPU time")
    if args.save:
        torch.save(policy.state_dict(), args.save)
    print(f"won {play(policy, range(1, args.deals + 1))} of {args.deals} deals")


if __name__ == "__main__":
    main()
