/* One round of Rainbow. It follows games/rules/rainbow, and tests/bots/test_simulator.py holds it to that. */

enum { SEATS = 10, COLORS = 4, NO_COLOR = 4, KINDS = 54, DECK = 108, MEMORY = 48, NOBODY = -1 };
enum { SKIP = 10, REVERSE, DRAW_TWO, WILD, WILD_FOUR, RANKS };
/* Moves, and then the other things that a log or a note can tell. */
enum { PLAY, DRAW, KEEP, CHALLENGE, CATCH, CALL, WAIT, TAKE, DEAL, DREW, STACK, SWAP, PASS_ON, OTHER };

/* Shared with Python: standings.STANDING. */
typedef struct {
    int seats;
    int stacking, multi_play, last_call, jump_in, seven_zero, draw_to_match, free_draw, challenge, catch,
        number_finish, teams;
    int rounds, target, round, scores[SEATS];
} Game;

typedef struct {
    unsigned char of[KINDS];
    int count;
} Hand;
/* A play is `count` cards of one rank, and `of` says how many have each colour. */
typedef struct {
    int kind, rank, count, color, of[COLORS + 1];
} Choice;
typedef struct {
    int kind, seat, color, count, rank, target, of[COLORS + 1];
} Note;

typedef struct {
    Game *game;
    uint64_t chance;
    Hand hands[SEATS], discards;
    int pile[DECK], piled;
    int top, color, turn, direction, pending, drawn, just_played, exposed, disputed, bluff;
    Note notes[MEMORY];
    int noted;
    int *log; /* if any: its length, then for each event its kind, seat, colour, last, target, count, cards */
} Round;

#define EACH(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int rank_of(int card) { return card < 52 ? card % 13 : card - 52 + WILD; }
static int color_of(int card) { return card / 13; }
static int card_of(int color, int rank) { return rank < WILD ? color * 13 + rank : rank - WILD + 52; }
static int copies_of(int card) { return card >= 52 ? 4 : rank_of(card) ? 2 : 1; }
static int points_of(int rank) { return rank >= WILD ? 50 : rank >= SKIP ? 20 : rank; }
static int owed_for(int rank) { return rank == DRAW_TWO ? 2 : rank == WILD_FOUR ? 4 : 0; }
static void add(Hand *hand, int card, int count) { hand->of[card] += count, hand->count += count; }
static int after(const Round *r, int seat, int steps) {
    return (seat + steps + 20 * r->game->seats) % r->game->seats;
}
static int partner_of(const Round *r, int seat) {
    return r->game->teams ? after(r, seat, r->game->seats / 2) : NOBODY;
}
static int opposes(const Round *r, int seat, int other) {
    return other != seat && other != partner_of(r, seat);
}
static int takeable(const Round *r) { return r->piled + r->discards.count; }

/* From 0 to one below `bound`, by a 64-bit linear congruential generator's high bits. */
static int roll(Round *r, int bound) {
    r->chance = r->chance * 6364136223846793005u + 1442695040888963407u;
    return (r->chance >> 32) * bound >> 32;
}

static int points_in(const Hand *hand) {
    int points = 0;
    EACH(card, KINDS) points += hand->of[card] * points_of(rank_of(card));
    return points;
}

static int held_of_color(const Hand *hand, int color) {
    int held = 0;
    EACH(rank, WILD) held += hand->of[card_of(color, rank)];
    return held;
}

static int held_of_rank(const Hand *hand, int rank) {
    int held = 0;
    EACH(color, rank < WILD ? COLORS : 1) held += hand->of[card_of(color, rank)];
    return held;
}

static Hand without(Hand hand, const Choice *choice) {
    EACH(color, COLORS + 1)
        if (choice->of[color]) add(&hand, card_of(color, choice->rank), -choice->of[color]);
    return hand;
}

static Note *note(Round *r, int kind, int seat, int count) {
    Note *made = &r->notes[r->noted++ % MEMORY];
    *made = (Note){kind, seat, r->color, count, rank_of(r->top)};
    return made;
}

static void record(Round *r, int kind, int seat, int last, int target, int count, const int *cards) {
    if (!r->log) return;
    int head[] = {kind, seat, r->color, last, target, count};
    EACH(i, 6) r->log[++r->log[0]] = head[i];
    EACH(i, count) r->log[++r->log[0]] = cards[i];
}

static int fits(const Round *r, int card) {
    if (rank_of(card) == rank_of(r->top) || rank_of(card) == WILD_FOUR) return 1;
    return !r->pending && (color_of(card) == r->color || rank_of(card) == WILD);
}

static int may_lead(const Round *r, int card) {
    const Hand *hand = &r->hands[r->turn];
    if (!hand->of[card] || (r->game->number_finish && hand->count == 1 && rank_of(card) >= SKIP)) return 0;
    if (r->drawn != NOBODY) return card == r->drawn;
    return (!r->pending || r->game->stacking) && fits(r, card);
}

static int from_pile(Round *r) {
    if (!r->piled) {
        EACH(card, KINDS)
            EACH(copy, r->discards.of[card]) r->pile[r->piled++] = card;
        r->discards = (Hand){0};
    }
    int place = roll(r, r->piled), card = r->pile[place];
    r->pile[place] = r->pile[--r->piled];
    return card;
}

static void take(Round *r, int seat, int count, int cause) {
    int cards[DECK], taken = 0, until_it_fits = cause == DREW && r->game->draw_to_match;
    while (takeable(r) && (taken < count || (until_it_fits && !fits(r, cards[taken - 1]))))
        add(&r->hands[seat], cards[taken++] = from_pile(r), 1);
    if (!taken) return;
    if (cause == DREW && fits(r, cards[taken - 1])) r->drawn = cards[taken - 1], r->turn = seat;
    note(r, cause, seat, taken);
    record(r, TAKE, seat, 0, NOBODY, taken, cards);
}

static void deal(Round *r, Game *game, uint64_t seed, int *log) {
    *r = (Round){.game = game, .chance = seed, .log = log, .direction = 1, .turn = game->round % game->seats};
    r->drawn = r->exposed = r->disputed = NOBODY;
    game->round++;
    EACH(card, KINDS)
        EACH(copy, copies_of(card)) r->pile[r->piled++] = card;
    int cards[DECK], dealt = 7 * game->seats;
    EACH(i, dealt) add(&r->hands[i / 7], cards[i] = from_pile(r), 1);
    while (rank_of(r->top = from_pile(r)) >= SKIP) r->pile[r->piled++] = r->top;
    r->color = color_of(cards[dealt] = r->top);
    note(r, DEAL, r->turn, 0);
    record(r, DEAL, r->turn, 0, NOBODY, dealt + 1, cards);
}

static void score(Round *r, int winner) {
    int won = 0;
    EACH(seat, r->game->seats)
        if (opposes(r, winner, seat)) won += points_in(&r->hands[seat]);
    EACH(seat, r->game->seats)
        if (!opposes(r, winner, seat)) r->game->scores[seat] += won;
    r->turn = NOBODY;
}

static int direction_after(const Round *r, const Choice *choice) {
    return choice->rank == REVERSE && r->game->seats > 2 && choice->count % 2 ? -r->direction : r->direction;
}

static int steps_after(const Round *r, const Choice *choice) {
    int skips = choice->rank == SKIP || (choice->rank == REVERSE && r->game->seats == 2);
    return 1 + skips * MIN(choice->count, r->game->seats - 1);
}

static int moves_hands(const Round *r, int seat, const Choice *choice) {
    int swaps = choice->rank == 7 || choice->rank == 0;
    return r->game->seven_zero && swaps && choice->count && choice->count < r->hands[seat].count;
}

/* As choices.swap_target. */
static int swap_target(const Round *r, int seat, const Choice *choice) {
    int richest = NOBODY;
    for (int steps = 1; steps < r->game->seats; steps++) {
        int other = after(r, seat, -steps * r->direction);
        if (opposes(r, seat, other) && (richest == NOBODY || r->hands[other].count < r->hands[richest].count))
            richest = other;
    }
    int better = r->hands[seat].count - choice->count < r->hands[richest].count;
    return r->game->teams && better ? partner_of(r, seat) : richest;
}

/* As choices.hands_from and choices.counts_after. */
static void hands_from(const Round *r, int seat, const Choice *choice, int *sources, int *counts) {
    int moving = moves_hands(r, seat, choice);
    EACH(other, r->game->seats)
        sources[other] = moving && !choice->rank ? after(r, other, -r->direction) : other;
    if (moving && choice->rank) sources[sources[seat] = swap_target(r, seat, choice)] = seat;
    EACH(other, r->game->seats)
        counts[other] = r->hands[sources[other]].count - choice->count * (sources[other] == seat);
}

static void end_what_was_open(Round *r) { r->drawn = r->exposed = r->disputed = NOBODY, r->just_played = 0; }

/* The cards of a play in a legal order. */
static void in_order(const Round *r, const Choice *choice, int *cards) {
    int count = 0, top = card_of(choice->color, choice->rank), held_back = 0;
    EACH(color, COLORS + 1)
        EACH(copy, choice->of[color]) {
            int card = card_of(color, choice->rank);
            if (card == top && !held_back++) continue;
            cards[count++] = card;
            if (may_lead(r, card) || (r->drawn == NOBODY && fits(r, card)))
                cards[count - 1] = cards[0], cards[0] = card;
        }
    cards[count] = top;
}

static void play(Round *r, int seat, const Choice *choice, int calls) {
    const Game *game = r->game;
    int cards[8], sources[SEATS], counts[SEATS], moving = moves_hands(r, seat, choice);
    int steps = steps_after(r, choice);
    in_order(r, choice, cards);
    hands_from(r, seat, choice, sources, counts);
    Hand left = r->hands[seat] = without(r->hands[seat], choice);
    int forgot = game->last_call && left.count == 1 && !moving && !calls;

    end_what_was_open(r);
    if (game->challenge && choice->rank == WILD_FOUR && left.count && !r->pending)
        r->disputed = seat, r->bluff = held_of_color(&left, r->color) > 0;
    add(&r->discards, r->top, 1);
    EACH(i, choice->count - 1) add(&r->discards, cards[i], 1);
    r->top = cards[choice->count - 1], r->color = choice->color, r->just_played = 1;
    r->direction = direction_after(r, choice);
    r->pending += owed_for(choice->rank) * choice->count;
    memcpy(note(r, PLAY, seat, choice->count)->of, choice->of, sizeof choice->of);
    record(r, PLAY, seat, calls, sources[seat], choice->count, cards);

    if (moving) {
        Hand before[SEATS];
        memcpy(before, r->hands, sizeof before);
        EACH(other, game->seats) r->hands[other] = before[sources[other]];
        note(r, choice->rank ? SWAP : PASS_ON, seat, 0)->target = sources[seat];
    }
    if (forgot && game->catch) r->exposed = seat;
    else if (forgot) take(r, seat, 2, OTHER);
    if (r->pending && r->disputed == NOBODY && !(game->stacking && left.count)) {
        take(r, after(r, seat, r->direction), r->pending, STACK);
        r->pending = 0, steps = 2;
    }
    r->turn = after(r, seat, steps * r->direction);
    if (!left.count) score(r, seat);
}

static void make(Round *r, const Choice *choice, int calls) {
    int seat = r->turn, pending = r->pending, suspect = r->disputed;
    if (choice->kind == PLAY) return play(r, seat, choice, calls);
    end_what_was_open(r);
    r->pending = 0, r->turn = after(r, seat, r->direction);
    record(r, choice->kind, seat, 0, NOBODY, 0, NULL);
    if (choice->kind == DRAW && takeable(r)) return take(r, seat, MAX(pending, 1), pending ? STACK : DREW);
    note(r, choice->kind == KEEP ? KEEP : OTHER, seat, 0);
    if (choice->kind != CHALLENGE) return;
    if (r->bluff) r->turn = seat;
    take(r, r->bluff ? suspect : seat, pending + 2 * !r->bluff, OTHER);
}

static void catch_or_call(Round *r, int seat) {
    int exposed = r->exposed;
    r->exposed = NOBODY;
    note(r, OTHER, seat, 0);
    record(r, seat == exposed ? CALL : CATCH, seat, 0, NOBODY, 0, NULL);
    if (seat != exposed) take(r, exposed, 2, OTHER);
}
