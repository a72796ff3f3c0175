#include "tiles/training/sample.h"

#include <math.h>

#include "tiles/rules/play.h"

static bool lesson_is_sound(const Rules *rules, const Lesson *lesson)
{
    Position position;
    if (!position_from_board(rules, lesson->board, &position) || !position.outlook.empty ||
        !isfinite(lesson->target) || lesson->trial_count > MAX_TRIALS)
        return false;
    position_simplify(rules, &position);
    CellSet cells = outlook_distinct_cells(rules, &position.outlook);
    for (const Trial *trial = lesson->trials; trial < lesson->trials + lesson->trial_count; trial++)
        if (trial->tile >= MAX_TILES || !has(position.outlook.bag, trial->tile) ||
            trial->cell >= MAX_CELLS || !has(cells, trial->cell))
            return false;
    return true;
}

bool rules_init_like(Rules *own, const RuleBook *book, const Rules *usual)
{
    return rules_init(own, book) && own->cells == usual->cells && own->tiles == usual->tiles;
}

bool sample_is_sound(const Rules *usual, const Sample *sample)
{
    Rules rules;
    return rules_init_like(&rules, &sample->book, usual) &&
           lesson_is_sound(&rules, &sample->twins[0]) && lesson_is_sound(&rules, &sample->twins[1]);
}
