#include "search/style.h"

#include "program/plain.h"

static void offer(lf_op_choice *choice, lf_op op, bool belongs) {
    if (belongs) {
        choice->ops[choice->count++] = op;
    }
}

void lf_mix_palette(lf_palette *palette, const lf_abilities *abilities, const lf_op_set *wanted) {
    const lf_op join = lf_step_to_join().op;
    const bool races = abilities->ops.has[join] &&
                       (wanted->has[join] || wanted->has[lf_step_to_start_thread(0, 0).op]);
    *palette = (lf_palette){.abilities = abilities};
    for (lf_op op = 0; op < LF_OPS; op++) {
        const lf_role *roles = lf_ops[op].roles;
        /* The width and the options are part of the subject, so they vary whatever is wanted. */
        const bool allowed = palette->allowed.has[op] =
            abilities->ops.has[op] && !lf_op_is(op, LF_HAS_OBJECTS | LF_JOINS) &&
            (wanted->has[op] || roles[0] == LF_ROLE_WIDTH || roles[0] == LF_ROLE_OPTION);
        const bool fills = lf_op_is(op, LF_BUILDS) && lf_roles[roles[1]].sizing != LF_NO_SIZE;
        offer(&palette->ordinary, op, allowed && !lf_is_modifier(op));
        offer(&palette->builders, op, allowed && lf_op_is(op, LF_BUILDS));
        offer(&palette->disturbers, op, allowed && lf_op_is(op, LF_DISTURBS));
        offer(&palette->resizers, op, allowed && lf_op_is(op, LF_ADDS | LF_REMOVES));
        offer(&palette->iterator_makers, op, allowed && lf_op_is(op, LF_MAKES_ITERATOR));
        offer(&palette->in_threads, op, allowed && races && lf_may_run_in_thread(abilities, op));
        offer(&palette->fillers, op, fills && !lf_op_is(op, LF_REMOVES));
        offer(&palette->bulky, op,
              allowed && (fills || lf_roles[roles[1]].sizing == LF_SIZE_FOR_HARNESS));
    }
}

static void choose_ops(lf_style *style) {
    static const uint32_t counts[] = {2, 4, 6, 8, 12, 20, LF_STYLE_OPS, LF_STYLE_OPS};
    const uint32_t count = LF_PICK(&style->random, counts);
    /* Most ops have nothing to do on an empty list. */
    style->ops[0] = lf_pick_op(style, &style->palette->builders);
    for (uint32_t i = 1; i < LF_STYLE_OPS; i++) {
        style->ops[i] = i < count ? lf_pick_op(style, &style->palette->ordinary)
                                  : style->ops[lf_below(&style->random, i)];
    }
}

void lf_choose_style(lf_style *style, const lf_palette *palette, uint64_t seed) {
    static const uint32_t lists[] = {1, 1, 2, 2, 2, 2, 3, 4};
    static const uint32_t sizes[] = {3,  3,  6,  6,  12, 12,  12,  24,
                                     24, 24, 40, 40, 80, 150, 300, LF_COMMON_SIZE};
    static const uint32_t runs[] = {2, 8, 16, 32, 64, 256};
    static const uint32_t values[] = {2, 4, 4, 16, 100};
    static const uint32_t rates[] = {0, 0, 8, 24, 64, 128};
    static const uint32_t rare_rates[] = {0, 0, 0, 0, 24, 96};
    const lf_abilities *abilities = palette->abilities;
    *style = (lf_style){.random = {seed},
                        .palette = palette,
                        .may_inject = palette->allowed.has[LF_OP_FAIL],
                        .may_arm = palette->allowed.has[LF_OP_ON]};
    lf_random *random = &style->random;
    choose_ops(style);
    style->lists = LF_PICK(random, lists);
    style->largest_size = LF_PICK(random, sizes);
    style->values = LF_PICK(random, values);
    style->refills = lf_one_in(random, 2) ? 192 : 64;
    style->longest_run = LF_PICK(random, runs);
    style->extremes = LF_PICK(random, rates) / 2;
    style->faults = style->may_inject ? LF_PICK(random, rates) : 0;
    style->callbacks = style->may_arm ? LF_PICK(random, rates) : 0;
    style->misuses = lf_allows(style, LF_OP_MISUSE) && lf_one_in(random, 16) ? 32 : 0;
    style->statements = lf_allows(style, LF_OP_AS) ? LF_PICK(random, rare_rates) / 2 : 0;
    style->nesting = abilities->item_forms & 1U << LF_ITEM_LIST ? LF_PICK(random, rare_rates) : 0;
    if (abilities->item_forms & 1U << LF_OTHER && lf_one_in(random, 4)) {
        style->mixing = lf_one_in(random, 2) ? 256 : 64;
        style->kinds[0] = (uint8_t)lf_below(random, LF_KIND_COUNT);
        style->kinds[1] =
            lf_one_in(random, 4) ? style->kinds[0] : (uint8_t)lf_below(random, LF_KIND_COUNT);
    }
}

static lf_operand near(lf_style *style, lf_base base) {
    static const int8_t offsets[] = {0, 0, 1, 1, -1, -1, 2, -2};
    return (lf_operand){.form = (uint8_t)base, .value = LF_PICK(&style->random, offsets)};
}

static lf_operand extreme(lf_style *style) {
    static const uint8_t bases[] = {LF_BASE_MAX,         LF_BASE_MAX,          LF_BASE_MAX,
                                    LF_BASE_MIN,         LF_BASE_MIN,          LF_BASE_MAX_BY_2,
                                    LF_BASE_MAX_BY_4,    LF_BASE_MAX_BY_8,     LF_BASE_MAX_BY_LEN,
                                    LF_BASE_UMAX_BY_LEN, LF_BASE_UMAX_BY_WIDTH};
    lf_operand number = near(style, LF_PICK(&style->random, bases));
    if (lf_one_in(&style->random, 4)) {
        number.value = lf_one_in(&style->random, 2) ? lf_magnitude(style) : -lf_magnitude(style);
    }
    return number;
}

static lf_operand an_index(lf_style *style) {
    switch (lf_below(&style->random, 8)) {
    case 0:
        return lf_literal(0);
    case 1:
        return lf_literal(lf_below(&style->random, 4));
    case 2:
        return lf_literal(-1 - (int64_t)lf_below(&style->random, 3));
    case 3:
        return lf_literal(lf_magnitude(style));
    case 4:
        return near(style, LF_BASE_HALF_LEN);
    case 5:
        return near(style, lf_one_in(&style->random, 4) ? LF_BASE_ALLOCATED : LF_BASE_MINUS_LEN);
    case 6:
        return (lf_operand){.form = LF_BASE_LEN,
                            .value = -1 - (int64_t)lf_below(&style->random, 3)};
    default:
        return near(style, LF_BASE_LEN);
    }
}

static lf_operand a_size(lf_style *style) {
    static const uint8_t bases[] = {LF_BASE_ZERO,      LF_BASE_LEN,      LF_BASE_LEN,
                                    LF_BASE_ALLOCATED, LF_BASE_HALF_LEN, LF_BASE_HALF_ALLOCATED};
    return lf_one_in(&style->random, 2) ? lf_literal(lf_magnitude(style))
                                        : near(style, LF_PICK(&style->random, bases));
}

static lf_operand a_stride(lf_style *style) {
    static const int8_t strides[] = {1, -1, -1, 2, 2, -2, 3, -3, 0};
    return lf_one_in(&style->random, 4) ? lf_literal((int64_t)lf_below(&style->random, 250) - 125)
                                        : lf_literal(LF_PICK(&style->random, strides));
}

static lf_operand an_item(lf_style *style) {
    lf_random *random = &style->random;
    if (lf_chance(style, style->nesting)) {
        return (lf_operand){.form = LF_ITEM_LIST, .list = lf_any_list(style)};
    }
    if (lf_one_in(random, 6) && style->palette->abilities->item_forms & 1U << LF_ITEM_SLOT) {
        const uint8_t list = lf_any_list(style);
        return (lf_operand){.form = LF_ITEM_SLOT, .list = list, .value = lf_magnitude(style) - 1};
    }
    const uint8_t kind = lf_chance(style, style->mixing) ? LF_PICK(random, style->kinds) : LF_PLAIN;
    return (lf_operand){.form = kind, .value = lf_below(random, style->values)};
}

/* That far from the start or from the end. */
static lf_operand near_depth(lf_style *style, lf_role role) {
    const bool from_end = lf_one_in(&style->random, lf_roles[role].sizing == LF_NO_SIZE ? 2 : 8);
    lf_operand number = near(style, from_end ? LF_BASE_LEN : LF_BASE_ZERO);
    number.value = (lf_one_in(&style->random, 2) ? number.value : 0) +
                   (from_end ? -(int64_t)style->depth : style->depth);
    return number;
}

static lf_operand a_number(lf_style *style, lf_role role) {
    if (role == LF_ROLE_INDEX_OR_LAST && !style->palette->abilities->pops_at_index) {
        return (lf_operand){.form = LF_BASE_NONE};
    }
    if (role == LF_ROLE_DEPTH && !lf_one_in(&style->random, 16)) {
        return lf_literal(1 + lf_below(&style->random, 2));
    }
    if (role == LF_ROLE_TIMES && !lf_chance(style, style->extremes + 16)) {
        return lf_literal((int64_t)lf_below(&style->random, 5) - 1);
    }
    if (style->depth != 0 && role != LF_ROLE_DEPTH && lf_one_in(&style->random, 2)) {
        return near_depth(style, role);
    }
    if (lf_roles[role].sizing != LF_SIZE_FOR_HARNESS && lf_chance(style, style->extremes)) {
        return extreme(style);
    }
    if (lf_roles[role].optional && lf_one_in(&style->random, 3)) {
        return (lf_operand){.form = LF_BASE_NONE};
    }
    switch (role) {
    case LF_ROLE_INDEX:
    case LF_ROLE_INDEX_OR_LAST:
    case LF_ROLE_BOUND:
        return an_index(style);
    case LF_ROLE_STRIDE:
        return a_stride(style);
    case LF_ROLE_AMOUNT:
    case LF_ROLE_DEPTH:
        return lf_one_in(&style->random, 8) ? a_size(style) : lf_literal(lf_magnitude(style));
    default:
        return a_size(style);
    }
}

lf_operand lf_generate_operand(lf_style *style, lf_role role) {
    static const uint8_t widths[] = {1, 3, 8, 12, 64, 1, 3, 12, 2, 4, 16};
    lf_random *random = &style->random;
    switch (lf_roles[role].syntax) {
    case LF_SYNTAX_LIST:
        return (lf_operand){.list = lf_any_list(style)};
    case LF_SYNTAX_NUMBER:
        return a_number(style, role);
    case LF_SYNTAX_ITEM:
        return an_item(style);
    case LF_SYNTAX_POSITIVE:
        if (role == LF_ROLE_WIDTH) {
            return lf_literal(LF_PICK(random, widths));
        }
        return lf_literal(1 + (lf_one_in(random, 2)   ? 0
                               : lf_one_in(random, 2) ? lf_below(random, 3)
                                                      : lf_magnitude(style)));
    case LF_SYNTAX_NAME:
    case LF_SYNTAX_OBJECT:
        return (lf_operand){0}; /* no palette has such a step */
    case LF_SYNTAX_CHOICE:
        break;
    }
    if (role == LF_ROLE_SORT_MODE && !style->palette->abilities->sort_modes) {
        return lf_literal(0);
    }
    return lf_literal(
        lf_below(random, role == LF_ROLE_ITERATOR ? style->lists : (uint32_t)lf_roles[role].limit));
}
