/* Hard's shortlist, exactly, and the hand-written players, closely enough to train against. */

enum { LEARNER, CAREFUL, NORMAL };
enum { MOST_CHOICES = 256, SMALL_HAND = 9 };

typedef struct {
    Choice at[MOST_CHOICES];
    int count;
} Choices;
typedef int Test(const Round *r, int seat, const Choice *choice);

static void ways_to_play(const Round *r, Choice set, Choices *found) {
    if (r->game->number_finish && set.rank >= SKIP && set.count == r->hands[r->turn].count) return;
    EACH(top, COLORS) {
        int led = set.rank >= WILD || (set.count == 1 && set.of[top]);
        if (!led && set.of[top])
            EACH(lead, COLORS) led |= set.of[lead] > (lead == top) && may_lead(r, card_of(lead, set.rank));
        set.color = top;
        if (led) found->at[found->count++] = set;
    }
}

static void candidates(const Round *r, Choices *found) {
    const Hand *hand = &r->hands[r->turn];
    found->count = 0;
    EACH(rank, RANKS) {
        Choice set = {PLAY, rank};
        int led = 0;
        EACH(color, COLORS + 1) {
            if ((color == NO_COLOR) != (rank >= WILD)) continue;
            set.count += set.of[color] = hand->of[card_of(color, rank)];
            if (!may_lead(r, card_of(color, rank))) continue;
            Choice single = {PLAY, rank, 1};
            led = single.of[color] = 1;
            ways_to_play(r, single, found);
        }
        if (!led || !r->game->multi_play || set.count < 2) continue;
        ways_to_play(r, set, found);
        if (set.count == 2 || (hand->count > SMALL_HAND && rank < SKIP)) continue;
        EACH(color, COLORS + 1) {
            Choice part = set;
            part.count--;
            if (part.of[color]--) ways_to_play(r, part, found);
        }
    }
    if (r->drawn != NOBODY) found->at[found->count++] = (Choice){KEEP};
    else if (!found->count || r->pending || (r->game->free_draw && takeable(r)))
        found->at[found->count++] = (Choice){DRAW};
}

/* Keeps the choices for which the test gives `wanted`, if there are any, and says how many there were. */
static int prefer(const Round *r, Choices *choices, Test *test, int wanted) {
    int kept = 0;
    EACH(i, choices->count)
        if (test(r, r->turn, &choices->at[i]) == wanted) choices->at[kept++] = choices->at[i];
    if (kept) choices->count = kept;
    return kept;
}

static int is_play(const Round *r, int seat, const Choice *choice) { return choice->kind == PLAY; }
static int is_draw(const Round *r, int seat, const Choice *choice) { return choice->kind == DRAW; }
static int goes_out(const Round *r, int seat, const Choice *choice) {
    return choice->count == r->hands[seat].count;
}

static int strands(const Round *r, int seat, const Choice *choice) {
    if (!r->game->number_finish || !choice->count || choice->rank >= SKIP) return 0;
    int numbers = 0;
    EACH(rank, SKIP) numbers += held_of_rank(&r->hands[seat], rank);
    return numbers == choice->count && !goes_out(r, seat, choice) && !moves_hands(r, seat, choice);
}

static int skips_partner(const Round *r, int seat, const Choice *choice) {
    return r->game->teams && choice->rank == SKIP && choice->count >= r->game->seats / 2 &&
           !goes_out(r, seat, choice);
}

static int stops_next_player(const Round *r, int seat, const Choice *choice) {
    int turns_away = direction_after(r, choice) != r->direction || steps_after(r, choice) > 1;
    return owed_for(choice->rank) || turns_away || moves_hands(r, seat, choice);
}

static int swap_gain(const Round *r, int seat, const Choice *choice) {
    if (!moves_hands(r, seat, choice)) return 0;
    int sources[SEATS], counts[SEATS], partner = partner_of(r, seat),
                                       left = r->hands[seat].count - choice->count;
    hands_from(r, seat, choice, sources, counts);
    if (partner == NOBODY) return left - counts[seat];
    return MIN(left, r->hands[partner].count) - MIN(counts[seat], counts[partner]);
}

/* As sense.sensible, and going out whenever it can. */
static void sensible(const Round *r, Choices *choices) {
    candidates(r, choices);
    if (prefer(r, choices, goes_out, 1)) choices->count = 1;
    else if (r->drawn != NOBODY && !takeable(r)) prefer(r, choices, is_play, 0);
    prefer(r, choices, strands, 0);
    prefer(r, choices, skips_partner, 0);
}

static void shortlist(const Round *r, Choices *choices) {
    sensible(r, choices);
    int plain_play = 0;
    EACH(i, choices->count) plain_play |= choices->at[i].count && choices->at[i].rank < WILD;
    if (plain_play && !r->pending) prefer(r, choices, is_draw, 0);
    int following = after(r, r->turn, r->direction);
    if (r->hands[following].count == 1 && r->game->scores[following] >= r->game->scores[r->turn])
        prefer(r, choices, stops_next_player, 1);
}

static Choice hand_written_choice(Round *r, int player) {
    const Hand *hand = &r->hands[r->turn];
    Choices choices;
    sensible(r, &choices);
    prefer(r, &choices, is_play, 1);
    int best = 0;
    long best_merit = LONG_MIN;
    EACH(i, choices.count) {
        const Choice *c = &choices.at[i];
        int plain = c->rank < WILD, size = plain ? c->count : 9 - c->count, points = points_of(c->rank);
        int held = held_of_color(hand, c->color), then_held = held - c->of[c->color];
        int whole = !r->game->multi_play || c->count == held_of_rank(hand, c->rank);
        int careful[] = {0, plain, 0, size, then_held, points * c->count, 0};
        int normal[] = {swap_gain(r, r->turn, c), plain, plain && whole, held, points, size, then_held};
        long merit = 0;
        EACH(key, 7) merit = merit * 256 + (player == CAREFUL ? careful : normal)[key];
        if (merit > best_merit) best = i, best_merit = merit;
    }
    return choices.at[best];
}

static int calls_last(Round *r, int player) { return player != NORMAL || roll(r, 10); }
static int notices(Round *r, int player) { return player == LEARNER || (player == NORMAL && roll(r, 2)); }

/* Large hands are doubted, as in doubt.py, and so are a few others, as people do. */
static int challenges(Round *r, int player) {
    if (r->disputed == NOBODY || player == CAREFUL || may_lead(r, card_of(0, WILD_FOUR))) return 0;
    return roll(r, 100) < (r->hands[r->disputed].count > 7 ? 60 : 15);
}

/* As out_of_turn.py and reflexes.py. Says whether somebody jumped in. */
static int interject(Round *r, const int *players) {
    int seats = r->game->seats, first = roll(r, seats);
    EACH(i, seats) {
        int seat = after(r, first, i);
        if (r->exposed != NOBODY && seat != partner_of(r, r->exposed) && notices(r, players[seat]))
            catch_or_call(r, seat);
    }
    if (!r->game->jump_in || !r->just_played || rank_of(r->top) >= WILD) return 0;
    Choice jump = {PLAY, rank_of(r->top), 1, r->color};
    jump.of[r->color] = 1;
    EACH(seat, seats) {
        if (seat == r->turn || !r->hands[seat].of[r->top] || !notices(r, players[seat])) continue;
        int harmful = (r->turn == partner_of(r, seat) && !r->pending) || strands(r, seat, &jump) ||
                      swap_gain(r, seat, &jump) < 0;
        if (goes_out(r, seat, &jump) ? r->game->number_finish && jump.rank >= SKIP : harmful) continue;
        play(r, seat, &jump, calls_last(r, players[seat]));
        return 1;
    }
    return 0;
}
