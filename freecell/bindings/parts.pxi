# A board's parts as Python holds them: card names in and out, and the check that they make one deck.

from itertools import islice

from platform.bits cimport msb_index
from game.cards cimport DECK_SIZE, NO_CARD, Cards, rank_of, suit_of
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, MIN_COLUMNS, Rules
from game.setup cimport Setup, append_card, clear_setup
from game.short_deck cimport outer_card, rank_count, to_inner_cards


cdef tuple SUIT_LETTERS = ("C", "D", "H", "S")
cdef tuple CARD_NAMES = tuple([rank + suit for rank in "A23456789TJQK" for suit in SUIT_LETTERS])
cdef dict CARD_NUMBERS = {name: card for card, name in enumerate(CARD_NAMES)}


cdef card_name(Rules rules, int card):
    return None if card == NO_CARD else CARD_NAMES[outer_card(rules, card)]


cdef tuple run_names(Rules rules, Cards run):
    """The cards of a run, from its head to its exposed end."""
    cdef list names = []
    while run:
        names.append(card_name(rules, msb_index(run)))
        run ^= <Cards>1 << msb_index(run)
    return tuple(names)


cdef int card_number(name, str place) except -1:
    card = CARD_NUMBERS.get(str.upper(name).replace("10", "T")) if isinstance(name, str) else None
    if card is None:
        raise BoardError(f"{place}: {shown(name)} is not a card; cards look like 7H, TD or AS")
    return card


cdef list listed(items, str what, int most):
    """The items of a part, which may be one string with spaces between its cards."""
    try:
        iterator = iter(str.split(items) if isinstance(items, str) else items)
    except TypeError:
        raise BoardError(f"{what} must be a list, not {shown(items)}") from None
    cdef list found = list(islice(iterator, most + 1))
    if len(found) > most:
        raise BoardError(f"{what} must be a list of at most {most}")
    return found


cdef read_foundations(foundations, int ranks, Setup* setup):
    if not hasattr(foundations, "items"):
        raise BoardError(f"the foundations must be a dict such as {{'H': 2}}, not {shown(foundations)}")
    for suit, count in foundations.items():
        if not isinstance(suit, str) or suit not in SUIT_LETTERS:
            raise BoardError(f"foundations: {shown(suit)} is not a suit; the suits are C, D, H and S")
        try:
            height = checked_int(count, f"foundation {suit}", 0, ranks)
        except (TypeError, InputError) as error:
            raise BoardError(str(error)) from None
        setup.home[<int>SUIT_LETTERS.index(suit)] = height


cdef str in_words(list names):
    if len(names) > 6:
        names = names[:5] + [f"{len(names) - 5} more"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:len(names) - 1])} and {names.pop()}"


cdef check_deck(list in_play, int ranks, const Setup* setup):
    cdef list problems = [], missing = []
    cdef int card, count
    for card in range(DECK_SIZE):
        count = in_play.count(card)
        if rank_of(card) >= ranks:
            if count:
                problems.append(f"{CARD_NAMES[card]} is not in a deck of {ranks} ranks")
        elif rank_of(card) < setup.home[suit_of(card)]:
            if count:
                problems.append(f"{CARD_NAMES[card]} is both home and in play")
        elif count > 1:
            problems.append(f"{CARD_NAMES[card]} appears {'twice' if count == 2 else f'{count} times'}")
        elif not count:
            missing.append(CARD_NAMES[card])
    del problems[3:]
    if missing:
        verb = "is" if len(missing) == 1 else "are"
        problems.append(f"{in_words(missing)} {verb} missing")
    if problems:
        raise BoardError(", and ".join(problems))


cdef Rules read_parts(columns, cells, foundations, spares, game, ranks, Setup* setup) except *:
    """Fill in a setup that holds each card exactly once, and return the rules that its shape implies."""
    cdef Rules rules = make_rules(game, None, None, ranks)
    cdef list in_play = [], piles = [], places
    cdef int i, card
    clear_setup(setup)
    if isinstance(columns, str):
        raise BoardError("the columns must be a list; Board.parse reads a board from text")
    for column in listed(columns, "the columns", MAX_COLUMNS):
        place = f"column {len(piles) + 1}"
        piles.append([card_number(name, place) for name in listed(column, place, DECK_SIZE)])
    if len(piles) < MIN_COLUMNS:
        raise BoardError(f"a board has {MIN_COLUMNS} to {MAX_COLUMNS} columns, not {len(piles)}")
    rules.columns = len(piles)
    for i in range(rules.columns):
        for card in piles[i]:
            append_card(setup, i, card)
            in_play.append(card)
    if cells is not None:
        places = listed(cells, "the cells", MAX_CELLS)
        rules.cells = len(places)
        for i, name in enumerate(places):
            if name is not None:
                setup.cells[i] = card_number(name, f"cell {i + 1}")
                in_play.append(setup.cells[i])
    for i, name in enumerate(listed(() if spares is None else spares, "the spares", MAX_SPARES)):
        if name is not None:
            if i >= rules.spares:
                raise BoardError(f"{game} has no spares; only relaxed-seven does")
            setup.spares[i] = card_number(name, f"spare {i + 1}")
            in_play.append(setup.spares[i])
    if foundations is not None:
        read_foundations(foundations, rank_count(rules), setup)
    check_deck(in_play, rank_count(rules), setup)
    to_inner_cards(rules, setup)
    return rules
