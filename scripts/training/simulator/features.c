/* The rows of features.py, stakes.py and tells.py, each followed by what only the critic may see. */

enum { UNKNOWN = 99, DEALT = 7, CARD = 11, HAND = 40, PER_COLOR = 9 };

typedef struct {
    int at_most[COLORS + 1], chose, named, kept, taken, lacked[RANKS];
    int might_be_wild, shed[COLORS + 1], fled, last_points;
} Tells;
typedef struct {
    int ranks[RANKS], colors[COLORS], distinct, points;
} Tally;

typedef struct {
    const Round *r;
    const int *players;
    int me, unseen, unseen_colors[COLORS + 1], unseen_ranks[RANKS], fewest, best, second, lead;
    float scale, rounds_left, spread;
    Tells tells[SEATS];
    Tally tallies[SEATS];
} Position;

#define PUT(...)                                                                                             \
    do {                                                                                                     \
        float values[] = {__VA_ARGS__};                                                                      \
        memcpy(row, values, sizeof values);                                                                  \
        row += sizeof values / 4;                                                                            \
    } while (0)
#define SIZE(n) (n) == 0, (n) == 1, (n) == 2, (n) == 3, (n) == 4, MIN(n, 20) / 10.f, 2.f / ((n) + 1)

static float none_among(const Position *p, int unseen, int cards) {
    return __builtin_powif(1 - (float)unseen / p->unseen, cards);
}

static int reverses(const Round *r, const Note *n) {
    return n->kind == PLAY && n->rank == REVERSE && r->game->seats > 2 && n->count % 2;
}

static void read_tells(const Round *r, Tells *everyone) {
    EACH(seat, r->game->seats) {
        everyone[seat] = (Tells){{UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN}, NO_COLOR};
        everyone[seat].might_be_wild = DEALT, everyone[seat].fled = NO_COLOR;
        EACH(rank, RANKS) everyone[seat].lacked[rank] = -UNKNOWN;
    }
    int first = MAX(r->noted - MEMORY, 0), color = r->notes[first % MEMORY].color;
    int drew = NOBODY, direction = r->direction, rank_known = 0;
    for (int i = first; i < r->noted; i++)
        if (reverses(r, &r->notes[i % MEMORY])) direction *= -1;
    for (int i = first; i < r->noted; i++) {
        const Note *n = &r->notes[i % MEMORY];
        Tells *tells = &everyone[n->seat], before[SEATS];
        if (reverses(r, n)) direction *= -1;
        rank_known |= n->kind == PLAY || n->kind == DEAL;
        if (n->kind == PLAY) {
            int wild = n->rank >= WILD;
            if (wild) tells->at_most[color] = MIN(tells->at_most[color], 1), tells->might_be_wild /= 2;
            else if (r->game->multi_play) tells->lacked[n->rank] = tells->taken;
            if (drew != n->seat)
                EACH(c, COLORS + 1) tells->at_most[c] = MAX(tells->at_most[c] - n->of[c], 0);
            EACH(c, COLORS + 1) tells->shed[c] += n->of[c];
            tells->last_points = points_of(n->rank);
            if (wild || n->color != color) tells->chose = n->color, tells->named = wild, tells->fled = color;
            else if (tells->chose == color) tells->named = 0;
        } else if (n->kind == KEEP) {
            tells->at_most[color] = tells->at_most[NO_COLOR] = tells->might_be_wild = tells->kept = 1;
        } else if (n->kind == SWAP || n->kind == PASS_ON) {
            memcpy(before, everyone, sizeof before);
            if (n->kind == SWAP) everyone[n->seat] = before[n->target], everyone[n->target] = before[n->seat];
            else
                EACH(seat, r->game->seats) everyone[seat] = before[after(r, seat, -direction)];
        } else if (n->count) {
            if (n->kind == DREW || (n->kind == STACK && r->game->stacking)) {
                tells->lacked[WILD_FOUR] = tells->taken + (n->kind == DREW) * n->count;
                if (rank_known) tells->lacked[n->rank] = tells->lacked[WILD_FOUR];
            }
            tells->taken += n->count, tells->might_be_wild += n->count;
            EACH(c, COLORS + 1) tells->at_most[c] += n->count;
            if (n->kind == DREW)
                tells->at_most[color] = tells->at_most[NO_COLOR] = tells->might_be_wild = tells->kept = 0;
        }
        color = n->color, drew = n->kind == DREW ? n->seat : NOBODY;
    }
}

static Tally tally(const Hand *hand) {
    Tally t = {0};
    EACH(color, COLORS) t.colors[color] = held_of_color(hand, color);
    EACH(rank, RANKS) {
        t.ranks[rank] = held_of_rank(hand, rank);
        t.distinct += t.ranks[rank] > 0, t.points += t.ranks[rank] * points_of(rank);
    }
    return t;
}

static void look(Position *p, const Round *r, const int *players, int me) {
    const Game *game = r->game;
    memset(p, 0, offsetof(Position, tells));
    p->r = r, p->players = players, p->me = me, p->fewest = DECK, p->best = p->second = -1;
    read_tells(r, p->tells);
    EACH(card, KINDS) {
        int unseen = copies_of(card) - r->hands[me].of[card] - r->discards.of[card] - (card == r->top);
        p->unseen += unseen, p->unseen_colors[color_of(card)] += unseen,
            p->unseen_ranks[rank_of(card)] += unseen;
    }
    EACH(seat, game->seats) {
        p->tallies[seat] = tally(&r->hands[seat]);
        if (!opposes(r, me, seat)) continue;
        p->scale += HAND, p->fewest = MIN(p->fewest, r->hands[seat].count);
        if (game->teams && seat >= game->seats / 2) continue;
        p->second = MAX(p->second, MIN(p->best, game->scores[seat])),
        p->best = MAX(p->best, game->scores[seat]);
    }
    if (p->second < 0) p->second = p->best;
    p->lead = game->scores[me] - p->best;
    float to_go = MAX(game->target - MAX(p->best, game->scores[me]) - p->scale, 0);
    p->rounds_left = game->target ? MIN(1.5f * to_go / p->scale, 9) : game->rounds - game->round;
    p->spread = p->scale * (0.3f + sqrtf(p->rounds_left));
}

static float *put_hand(float *row, const Hand *hand, const Tally *t, int multi_play,
                       float by_color[][PER_COLOR]) {
    int numbers = 0, number_sets = 0, colors = 0;
    EACH(rank, SKIP) numbers += t->ranks[rank], number_sets += t->ranks[rank] > 0;
    EACH(color, COLORS) {
        const unsigned char *of = &hand->of[card_of(color, 0)];
        int held = t->colors[color], stops = of[SKIP] + of[REVERSE], draws = of[DRAW_TWO], paired = 0;
        EACH(rank, WILD) paired += of[rank] * (t->ranks[rank] > 1);
        float *row = by_color[color];
        PUT(held / 4.f, held > 0, held > stops + draws, MIN(stops, 3) / 2.f, MIN(draws, 2),
            MIN(paired, 4) / 2.f);
        colors += held > 0;
    }
    int plays = multi_play ? t->distinct : hand->count, number_plays = multi_play ? number_sets : numbers;
    PUT(SIZE(hand->count), SIZE(plays), SIZE(number_plays), colors / 4.f, colors <= 1,
        (numbers - number_sets) / 3.f);
    for (int rank = SKIP; rank < RANKS; rank++)
        PUT(t->ranks[rank] >= 1, t->ranks[rank] >= 2, MIN(t->ranks[rank], 6) / 4.f);
    return row;
}

static float *put_unseen_hand(float *row, int count, float by_color[][PER_COLOR]) {
    float some = 1 - __builtin_powif(0.75f, count);
    EACH(color, COLORS) {
        float *row = by_color[color];
        PUT(count / 16.f, some, some, 0, 0, 0);
    }
    PUT(SIZE(count), SIZE(count), SIZE(count), MIN(count, 4) / 4.f, count <= 1, 0);
    EACH(special, RANKS - SKIP) PUT(0, 0, 0);
    return row;
}

static int descending(const void *a, const void *b) {
    const float *first = a, *second = b;
    EACH(i, PER_COLOR)
        if (first[i] != second[i]) return first[i] > second[i] ? -1 : 1;
    return 0;
}

static float *put_colors(float *row, const Position *p, int in_force, float by_color[][PER_COLOR]) {
    int following = after(p->r, p->me, p->r->direction);
    const Tells *tells = &p->tells[following];
    float *others = row + PER_COLOR, *next = others;
    EACH(color, COLORS) {
        by_color[color][6] = (float)p->unseen_colors[color] / p->unseen * 4 - 1;
        by_color[color][7] = MIN((float)tells->at_most[color] / p->r->hands[following].count, 1);
        by_color[color][8] = tells->chose == color;
        memcpy(color == in_force ? row : next, by_color[color], sizeof by_color[color]);
        next += color == in_force ? 0 : PER_COLOR;
    }
    qsort(others, COLORS - 1, sizeof by_color[0], descending);
    return next;
}

static float *put_color_tells(float *row, const Position *p, const Tells *tells, int count, int color) {
    int of_color = MIN(tells->at_most[color], count), chose = tells->chose == color;
    float no_color = none_among(p, p->unseen_colors[color], of_color);
    float no_wild = none_among(p, p->unseen_colors[NO_COLOR], MIN(tells->at_most[NO_COLOR], count));
    PUT(SIZE(count), no_color, no_wild, no_color * no_wild, of_color == 0);
    PUT(chose, chose && tells->named, tells->named && !chose, tells->kept);
    return row;
}

static float *put_setting(float *row, const Position *p) {
    const Game *g = p->r->game;
    float scale = p->scale, mine = g->scores[p->me];
    PUT(g->jump_in, g->seven_zero, g->draw_to_match, g->free_draw, g->challenge, g->number_finish, g->teams,
        g->last_call);
    PUT(MAX(g->seats - 4, 0) / 4.f, tanhf(p->lead / scale), tanhf(p->lead / scale / 3),
        tanhf((mine - p->second) / scale));
    PUT(p->lead > 0, p->rounds_left == 0, 1 / (1 + p->rounds_left), g->target > 0);
    PUT(g->target ? scale / (scale + g->target - mine) : 0,
        g->target ? scale / (scale + g->target - p->best) : 0);
    return row;
}

static float *put_stakes(float *row, const Position *p, int held, int gain, int loss) {
    float won = tanhf((p->lead + gain) / p->spread), lost = tanhf((p->lead - loss) / p->spread);
    PUT(MIN(held, 300) / 100.f, sqrtf(held) / 10, MIN(gain / p->scale, 4) / 2, won, lost, won - lost);
    PUT(p->rounds_left == 0 && loss < p->lead);
    return row;
}

static float if_out(const Position *p, int seat, int points) {
    const int *scores = p->r->game->scores;
    return tanhf(MIN(p->lead, scores[p->me] - scores[seat] - points) / p->spread);
}

static float *put_reach(float *row, const Position *p, const Hand *hand, const Tally *t) {
    int matches = 0, widest = 0, largest = 0;
    EACH(rank, RANKS) {
        largest = MAX(largest, t->ranks[rank]);
        if (rank >= WILD || !t->ranks[rank]) continue;
        int colors = 0;
        EACH(color, COLORS) colors += hand->of[card_of(color, rank)] > 0;
        matches += p->unseen_ranks[rank], widest = MAX(widest, colors);
    }
    PUT(2.f * matches / p->unseen, widest / 2.f, largest / 2.f);
    return row;
}

static float *put_habits(float *row, const Position *p, const Tells *tells, int color,
                         float by_color[][PER_COLOR]) {
    PUT(none_among(p, p->unseen_colors[NO_COLOR], tells->might_be_wild));
    PUT(none_among(p, p->unseen_ranks[DRAW_TWO], tells->taken - MAX(tells->lacked[DRAW_TWO], -DEALT)));
    PUT(MIN(tells->shed[NO_COLOR], 2), MIN(tells->shed[color], 4) / 2.f, tells->fled == color);
    PUT(MIN(tells->last_points, 20) / 10.f, tells->chose == NO_COLOR ? 0.5f : by_color[tells->chose][1]);
    return row;
}

static float *put_true_hand(float *row, const Tally *t, int color, int rank) {
    int wilds = t->ranks[WILD] + t->ranks[WILD_FOUR],
        plain = t->colors[color] || (rank < WILD && t->ranks[rank]);
    int answers = owed_for(rank) && (t->ranks[WILD_FOUR] || t->ranks[rank]);
    PUT(plain, plain || wilds, MIN(t->colors[color], 4) / 2.f, answers, t->distinct == 1 && (plain || wilds));
    PUT(MIN(t->ranks[WILD], 2), MIN(t->ranks[WILD_FOUR], 2), MIN(t->ranks[DRAW_TWO], 2));
    PUT(MIN(t->ranks[SKIP] + t->ranks[REVERSE], 4) / 2.f, t->distinct <= 2, 2.f / (t->distinct + 1),
        MIN(t->points, 300) / 100.f);
    PUT(((t->colors[0] > 0) + (t->colors[1] > 0) + (t->colors[2] > 0) + (t->colors[3] > 0)) / 2.f);
    return row;
}

/* Returns the end of the row. */
static float *describe(float *row, const Position *p, const Choice *choice) {
    const Round *r = p->r;
    const Game *g = r->game;
    int me = p->me, plays = choice->kind == PLAY, partner = partner_of(r, me);
    int color = plays ? choice->color : r->color, rank = plays ? choice->rank : rank_of(r->top);
    int direction = direction_after(r, choice),
        stack = plays ? r->pending + owed_for(rank) * choice->count : 0;
    int steps = steps_after(r, choice) + (stack > 0), sources[SEATS], counts[SEATS];
    if (choice->kind == WAIT) steps = after(r, 0, (r->turn - me) * direction), stack = r->pending;
    hands_from(r, me, choice, sources, counts);
    Hand left = without(r->hands[me], choice);
    Tally mine = tally(&left);
    int swapped = sources[me] != me, mover = after(r, me, steps * direction), nearby = g->seats > 2 ? 4 : 1;
    int near[] = {after(r, me, direction), mover, after(r, me, 2 * direction), after(r, me, -direction)};
    int answers = p->unseen_ranks[WILD_FOUR] + (rank == DRAW_TWO) * p->unseen_ranks[DRAW_TWO];
    float tenths = 10.f / p->unseen, by_color[COLORS][PER_COLOR];

    PUT(g->stacking, g->multi_play, g->seats == 3, r->drawn != NOBODY && r->turn == me,
        MIN(r->pending, 12) / 6.f);
    PUT(p->unseen_ranks[DRAW_TWO] * tenths, p->unseen_ranks[WILD] * tenths,
        p->unseen_ranks[WILD_FOUR] * tenths);
    PUT(SIZE(p->fewest), choice->kind == KEEP, choice->kind == DRAW, choice->count / 2.f);
    for (int special = SKIP; special < RANKS; special++) PUT(plays && rank == special);
    PUT(color != r->color, MIN(stack, 12) / 6.f,
        stack && g->stacking ? 1 - none_among(p, answers, counts[near[0]]) : 0);
    PUT(mover == me, steps / 2.f, direction != r->direction, !swapped && rank < WILD && mine.ranks[rank]);
    PUT(p->unseen_ranks[rank] * tenths);
    row = swapped ? put_unseen_hand(row, counts[me], by_color)
                  : put_hand(row, &left, &mine, g->multi_play, by_color);
    row = put_colors(row, p, color, by_color);
    EACH(i, nearby) row = put_color_tells(row, p, &p->tells[sources[near[i]]], counts[near[i]], color);
    row = put_setting(row, p);

    const Tally *truly[SEATS];
    int theirs = 0, fewest = DECK, their_points = 0, fewest_ranks = RANKS, learners = 0;
    EACH(seat, g->seats) {
        truly[seat] = sources[seat] == me ? &mine : &p->tallies[sources[seat]];
        if (!opposes(r, me, seat)) continue;
        theirs += counts[seat], fewest = MIN(fewest, counts[seat]), learners += p->players[seat] == LEARNER;
        their_points += truly[seat]->points, fewest_ranks = MIN(fewest_ranks, truly[seat]->distinct);
    }
    int held = swapped ? CARD * counts[me] : mine.points,
        others = theirs - fewest + (g->teams ? counts[partner] : 0);
    row = put_stakes(row, p, held, CARD * (theirs + stack), held + CARD * others);

    int disputable = g->challenge && plays && rank == WILD_FOUR && !r->pending,
        shuffles = g->seven_zero && !swapped;
    PUT(choice->kind == WAIT, choice->kind == CHALLENGE, disputable && mine.colors[r->color]);
    PUT(g->jump_in && plays && rank < WILD && !swapped && left.of[card_of(color, rank)]);
    PUT(shuffles && mine.ranks[7], shuffles && mine.ranks[0], swapped);
    PUT(swapped * MIN(left.count, 20) / 10.f, swapped * MIN(mine.points, 300) / 100.f);
    PUT(2.f / (fewest + 1), g->teams ? 2.f / (counts[partner] + 1) : 0);
    EACH(i, nearby) {
        const Tells *tells = &p->tells[sources[near[i]]];
        int ranks[] = {rank, DRAW_TWO, WILD_FOUR};
        EACH(k, 3)
            PUT(none_among(p, p->unseen_ranks[ranks[k]],
                           MIN(tells->taken - tells->lacked[ranks[k]], counts[near[i]])));
        PUT(tanhf((g->scores[near[i]] - g->scores[me]) / p->scale), near[i] == partner);
    }
    row = put_reach(row, p, &left, swapped ? &(Tally){0} : &mine);
    int cards = theirs + (g->teams ? counts[partner] : 0);
    EACH(i, nearby) {
        row = put_habits(row, p, &p->tells[sources[near[i]]], color, by_color);
        PUT(if_out(p, near[i], held + CARD * (cards - counts[near[i]])));
    }

    /* Hidden from the seat. The critic uses it to tell a good move from a lucky one, and is never shipped. */
    EACH(i, nearby) {
        row = put_true_hand(row, truly[near[i]], color, rank);
        PUT(if_out(p, near[i], truly[me]->points + their_points - truly[near[i]]->points));
    }
    row =
        put_stakes(row, p, truly[me]->points, their_points + CARD * stack, truly[me]->points + CARD * others);
    PUT(fewest_ranks == 1, 2.f / (fewest_ranks + 1), 2.f / (truly[me]->distinct + 1),
        learners * HAND / p->scale);
    return row;
}
