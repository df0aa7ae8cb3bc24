"""Places the groups' qualifiers in the knockout."""

from collections.abc import Mapping, Sequence

from .fixtures import seed_order, top_half


def seed_qualifiers(
    winners: Sequence[int], runners_up: Sequence[int], group_by_entrant: Mapping[int, int]
) -> tuple[int, ...]:
    """Takes two rankings, best first, and returns the entrants by seed.

    The byes go strictly by rank: to the winners, and any that are left to the runners-up. Apart
    from that, each gets the best free seed that keeps a group's two in opposite halves.
    """
    groups, size = len(winners), 2 * len(winners)
    top, byes = top_half(size), len(seed_order(size)) - size
    runner_up_has_bye = {group_by_entrant[e]: n < byes for n, e in enumerate(runners_up, groups)}
    free_winner_seeds, free_runner_up_seeds = list(range(groups)), list(range(groups, size))
    seeds: dict[int, int] = {}
    reserved: dict[int, int] = {}
    for winner in winners:
        group = group_by_entrant[winner]
        seed, reserved[group] = next(
            (seed, other)
            for seed in free_winner_seeds
            for other in free_runner_up_seeds
            if (seed in top) != (other in top) and (other < byes) == runner_up_has_bye[group]
        )
        free_winner_seeds.remove(seed)
        free_runner_up_seeds.remove(reserved[group])
        seeds[seed] = winner
    # A reserved seed fixes only the half and the bye. Within those, better runners-up go first.
    for entrant in runners_up:
        wanted = reserved[group_by_entrant[entrant]]
        seed = next(
            seed
            for seed in range(groups, size)
            if seed not in seeds and (seed in top, seed < byes) == (wanted in top, wanted < byes)
        )
        seeds[seed] = entrant
    return tuple(seeds[seed] for seed in range(size))
