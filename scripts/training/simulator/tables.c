/* Many tables at once, each played on until Python must hear of a decision. */

#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "rules.c"
#include "players.c"
#include "features.c"

/* For learning chances, in percent: moves made at random, and moves before which some seat just looks on. */
enum { EXPLORES = 4, LOOKS_ON = 50 };

typedef struct {
    Round round;
    int players[SEATS], looked;
    Choices asked;
} Table;
typedef struct {
    int table, seat, choices;
} Question;

int table_size(void) { return sizeof(Table); }
const Choice *asked_at(Table *tables, int index) { return tables[index].asked.at; }

void deal_all(Table *tables, int count, Game *games, const int *players, const uint64_t *seeds, int *log) {
    EACH(i, count) {
        deal(&tables[i].round, &games[i], seeds[i], log);
        memcpy(tables[i].players, players + i * SEATS, sizeof tables[i].players);
        tables[i].looked = 0;
    }
}

static void only(Choices *choices, Choice choice) { choices->at[0] = choice, choices->count = 1; }

/* The seat that is asked, or NOBODY once the round is over. `everything` asks even where there is no choice.
 */
static int play_on(Table *table, int everything) {
    Round *r = &table->round;
    Choices *asked = &table->asked;
    while (r->turn != NOBODY) {
        if (everything && !table->looked && roll(r, 100) < LOOKS_ON) {
            only(asked, (Choice){WAIT});
            return roll(r, r->game->seats);
        }
        table->looked = 0;
        if (interject(r, table->players)) continue;
        int player = table->players[r->turn];
        if (challenges(r, player)) only(asked, (Choice){CHALLENGE});
        else if (everything && roll(r, 100) < EXPLORES)
            candidates(r, asked), only(asked, asked->at[roll(r, asked->count)]);
        else if (player == LEARNER) shortlist(r, asked);
        else only(asked, hand_written_choice(r, player));
        if (everything || asked->count > 1) return r->turn;
        make(r, &asked->at[0], calls_last(r, player));
    }
    return NOBODY;
}

/* Answers the questions, if there are answers yet, and puts the next in their place. Returns how many. */
int ask(Table *tables, int everything, Question *questions, int count, const int *answers, float *rows,
        int *width) {
    int asking = 0;
    EACH(i, count) {
        int index = questions[i].table;
        Table *table = &tables[index];
        Round *r = &table->round;
        if (answers) {
            const Choice *answer = &table->asked.at[answers[i]];
            table->looked = answer->kind == WAIT;
            if (!table->looked) make(r, answer, calls_last(r, table->players[r->turn]));
        }
        int seat = play_on(table, everything);
        if (seat == NOBODY) continue;
        Position position;
        look(&position, r, table->players, seat);
        EACH(k, table->asked.count) {
            *width = describe(rows, &position, &table->asked.at[k]) - rows;
            rows += *width;
        }
        questions[asking++] = (Question){index, seat, table->asked.count};
    }
    return asking;
}
