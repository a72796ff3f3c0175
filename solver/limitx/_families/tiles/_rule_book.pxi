# Builds the core's tables from `TileRules.book`, in each binding of the tile games.

cdef extern from "tiles/rules/rules.h" nogil:
    ctypedef struct RuleBook:
        pass
    bint rules_init(void *rules, const RuleBook *book)


cdef read_rule_book(void *rules, bytes book):
    if len(book) != sizeof(RuleBook) or not rules_init(rules, <const RuleBook *><const char *>book):
        raise ValueError("the core cannot play by these rules")
