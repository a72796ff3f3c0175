#include "tiles/network/graph.h"

typedef struct {
    Survey survey;
    const Odds *odds;
    Graph *graph;
    uint16_t *next_feature, *next_edge;
    int node;
    CellSet node_cells; /* graph->cells and the cells of bonus tiles in play */
    uint8_t line_node[MAX_LINES], cell_node[MAX_CELLS];
} Builder;

/* Lists the features of the node in hand: KIND is the end of a name in facts.h and the others. */
#define DESCRIBE(builder, KIND, which)                                                             \
    do {                                                                                           \
        uint16_t *next = facts_of_##KIND(&(builder)->survey, which, (builder)->next_feature);      \
        next = odds_of_##KIND((builder)->odds, which, next);                                       \
        if (house_rules_change_scoring((builder)->survey.rules))                                   \
            next = house_rules_of_##KIND(&(builder)->survey, which, next);                         \
        (builder)->next_feature = next;                                                            \
    } while (0)

static void end_node(Builder *builder)
{
    Graph *graph = builder->graph;
    builder->node++;
    graph->feature_starts[builder->node] = (uint16_t)(builder->next_feature - graph->features);
    graph->edge_starts[builder->node] = (uint16_t)(builder->next_edge - graph->edges);
}

static void end_cell_node(Builder *builder, int cell, LineSet lines)
{
    builder->cell_node[cell] = (uint8_t)builder->node;
    builder->node_cells |= bit(cell);
    FOR_EACH (line, builder->survey.rules->cell_lines[cell] & lines)
        *builder->next_edge++ = builder->line_node[line];
    *builder->next_edge++ = (uint16_t)builder->graph->kind_starts[HUB_NODE];
    end_node(builder);
}

static void add_cell_nodes(Builder *builder)
{
    const PlacedBonus *bonus = builder->survey.outlook->bonus;
    FOR_EACH (cell, builder->graph->cells) {
        DESCRIBE(builder, cell, cell);
        end_cell_node(builder, cell, builder->graph->lines);
    }
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        if (bonus[slot]) {
            DESCRIBE(builder, bonus_tile, slot);
            end_cell_node(builder, bonus_cell(bonus[slot]), builder->survey.open);
        }
}

static void add_line_nodes(Builder *builder)
{
    /* A line's chance by the cells it needs. Part of the layout, as a network learns only the
     * difference from it. It steers the first games of training towards lines. */
    static const float PRIOR_CHANCE[LENGTHS] = {0, .7f, .6f, .52f, .46f, .41f, .37f, .34f};
    const Survey *survey = &builder->survey;
    Graph *graph = builder->graph;
    graph->prior = 0;
    FOR_EACH (line, graph->lines) {
        DESCRIBE(builder, line, line);
        float stake = (float)facts_stake(survey, line);
        graph->stakes[builder->node - graph->kind_starts[LINE_NODES]] = stake;
        graph->prior += stake * PRIOR_CHANCE[survey->needed[line]];
        FOR_EACH (cell, survey->rules->line_cells[line] &
                            (has(survey->open, line) ? builder->node_cells : graph->cells))
            *builder->next_edge++ = builder->cell_node[cell];
        *builder->next_edge++ = (uint16_t)graph->kind_starts[HUB_NODE];
        end_node(builder);
    }
}

static void add_hub_node(Builder *builder)
{
    builder->next_feature = facts_of_hub(&builder->survey, builder->next_feature);
    builder->next_feature = odds_of_hub(builder->odds, builder->next_feature);
    builder->next_feature = house_rules_of_hub(&builder->survey, builder->next_feature);
    for (int node = 0; node < builder->node; node++)
        *builder->next_edge++ = (uint16_t)node;
    end_node(builder);
}

static void number_nodes(Builder *builder)
{
    int *starts = builder->graph->kind_starts, node = count(builder->graph->cells);
    for (int slot = 0; slot < MAX_BONUS_TILES; slot++)
        node += builder->survey.outlook->bonus[slot] != 0;
    starts[CELL_NODES] = 0;
    starts[LINE_NODES] = node;
    FOR_EACH (line, builder->graph->lines)
        builder->line_node[line] = (uint8_t)node++;
    starts[HUB_NODE] = node;
    starts[NODE_KINDS] = node + 1;
}

void graph_build(const Rules *rules, const OddsTables *tables, const Outlook *outlook, Graph *graph)
{
    Builder builder; /* its tables are filled before they are read; clearing them would be slow */
    Odds odds;
    survey_take(&builder.survey, rules, outlook);
    odds_init(&odds, &builder.survey, tables);
    builder.odds = &odds;
    builder.graph = graph;
    builder.next_feature = graph->features;
    builder.next_edge = graph->edges;
    builder.node = 0;
    builder.node_cells = 0;
    graph->cells = builder.survey.cells;
    graph->lines = builder.survey.open | builder.survey.rays;
    graph->feature_starts[0] = graph->edge_starts[0] = 0;

    number_nodes(&builder);
    add_cell_nodes(&builder);
    add_line_nodes(&builder);
    add_hub_node(&builder);
}
