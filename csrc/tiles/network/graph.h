/* A position as the network sees it: a graph of empty cells and bonus tiles, the lines that join
 * them, and one hub. Each node lists the features that describe it. */
#ifndef LIMITX_TILES_GRAPH_H
#define LIMITX_TILES_GRAPH_H

#include "tiles/network/facts.h"
#include "tiles/network/house_rules.h"
#include "tiles/network/odds.h"

/* Nodes are numbered kind by kind, in this order. */
enum { CELL_NODES, LINE_NODES, HUB_NODE, NODE_KINDS };

enum {
    /* A bonus tile in play is a cell node; its cell is not empty, so MAX_CELLS covers both. */
    MAX_NODES = MAX_CELLS + MAX_LINES + 1,
    MAX_GRAPH_FEATURES = MOST_FACTS + MOST_ODDS + MOST_HOUSE_RULES,
    MAX_GRAPH_EDGES = 2 * DIRECTIONS * MAX_CELLS + 2 * MAX_NODES
};

typedef struct {
    int kind_starts[NODE_KINDS + 1];
    uint16_t feature_starts[MAX_NODES + 1], features[MAX_GRAPH_FEATURES];
    uint16_t edge_starts[MAX_NODES + 1], edges[MAX_GRAPH_EDGES];
    /* The cells that have a node, which come first and in this order. One stands for all spare
     * ones. */
    CellSet cells;
    LineSet lines;           /* those that have a node, in this order */
    float stakes[MAX_LINES]; /* of each line node: the points that hang on it, bonus included */
    float prior;             /* a rough guess at the points to come, which the network corrects */
} Graph;

/* `outlook` must be simplified. */
void graph_build(const Rules *rules, const OddsTables *tables, const Outlook *outlook,
                 Graph *graph);

#endif
