/* Matches an opcode against the table. */
#include "cuda/emulator/instructions/forms.h"

enum {
    MOST_WORDS = 16
};

typedef struct Word {
    const char *text;
    size_t length;
} Word;

/* A modifier that a row allows and that is not here changes nothing in the emulator. */
static const struct Modifier {
    const char *name;
    uint8_t rounding, comparison, join, space, ordering, mode;
    uint16_t flags;
} modifiers[] = {
    {"rz", .rounding = ROUND_TO_ZERO},
    {"rm", .rounding = ROUND_DOWN},
    {"rp", .rounding = ROUND_UP},
    {"rna", .rounding = ROUND_AWAY},
    {"rni", .flags = FLAG_INTEGRAL},
    {"rzi", .rounding = ROUND_TO_ZERO, .flags = FLAG_INTEGRAL},
    {"rmi", .rounding = ROUND_DOWN, .flags = FLAG_INTEGRAL},
    {"rpi", .rounding = ROUND_UP, .flags = FLAG_INTEGRAL},
    {"eq", .comparison = IS_EQUAL},
    {"ne", .comparison = IS_LESS | IS_GREATER},
    {"lt", .comparison = IS_LESS},
    {"le", .comparison = IS_LESS | IS_EQUAL},
    {"gt", .comparison = IS_GREATER},
    {"ge", .comparison = IS_GREATER | IS_EQUAL},
    {"lo", .comparison = IS_LESS},
    {"ls", .comparison = IS_LESS | IS_EQUAL},
    {"hi", .comparison = IS_GREATER, .flags = FLAG_HIGH},
    {"hs", .comparison = IS_GREATER | IS_EQUAL},
    {"equ", .comparison = IS_UNORDERED | IS_EQUAL},
    {"neu", .comparison = IS_UNORDERED | IS_LESS | IS_GREATER},
    {"ltu", .comparison = IS_UNORDERED | IS_LESS},
    {"leu", .comparison = IS_UNORDERED | IS_LESS | IS_EQUAL},
    {"gtu", .comparison = IS_UNORDERED | IS_GREATER},
    {"geu", .comparison = IS_UNORDERED | IS_GREATER | IS_EQUAL},
    {"num", .comparison = IS_LESS | IS_EQUAL | IS_GREATER},
    {"nan", .comparison = IS_UNORDERED},
    {"and", .join = JOIN_AND},
    {"or", .join = JOIN_OR},
    {"xor", .join = JOIN_XOR},
    {"add", .join = JOIN_ADD},
    {"min", .join = JOIN_MIN},
    {"max", .join = JOIN_MAX},
    {"inc", .join = JOIN_INC},
    {"dec", .join = JOIN_DEC},
    {"exch", .join = JOIN_EXCH},
    {"cas", .join = JOIN_CAS},
    {"popc", .join = JOIN_POPC},
    {"arrive", .join = JOIN_ARRIVE},
    {"arrive_drop", .join = JOIN_DROP},
    {"global", .space = IN_GLOBAL},
    {"shared", .space = IN_SHARED},
    {"shared::cta", .space = IN_SHARED},
    {"local", .space = IN_LOCAL},
    {"const", .space = IN_CONST},
    {"param", .space = IN_PARAM},
    {"acquire", .ordering = ORDER_ACQUIRE},
    {"release", .ordering = ORDER_RELEASE},
    {"acq_rel", .ordering = ORDER_ACQUIRE | ORDER_RELEASE},
    {"relaxed", .ordering = ORDER_RELAXED},
    {"volatile", .ordering = ORDER_VOLATILE},
    {"up", .mode = MODE_UP},
    {"down", .mode = MODE_DOWN},
    {"bfly", .mode = MODE_BFLY},
    {"all", .mode = MODE_ALL},
    {"any", .mode = MODE_ANY},
    {"uni", .mode = MODE_UNI},
    {"ftz", .flags = FLAG_FTZ},
    {"sat", .flags = FLAG_SAT},
    {"relu", .flags = FLAG_RELU},
    {"NaN", .flags = FLAG_NAN},
    {"xorsign", .flags = FLAG_XORSIGN},
    {"approx", .flags = FLAG_APPROXIMATE},
    {"full", .flags = FLAG_APPROXIMATE},
    {"satfinite", .flags = FLAG_FINITE},
    {"cta", .flags = FLAG_BLOCK_SCOPE},
    {"cg", .flags = FLAG_UNCACHED},
    {"cv", .flags = FLAG_UNCACHED},
    {"clamp", .flags = FLAG_CLAMP},
    {"cc", .flags = FLAG_CARRY_OUT},
    {"aligned", .flags = FLAG_ALIGNED},
};

static bool is_word(Word word, const char *text, size_t length) {
    return word.length == length && memcmp(word.text, text, length) == 0;
}

static bool has_word(const char *list, Word word) {
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ". ");
        if (is_word(word, list, length))
            return true;
    }
    return false;
}

static bool is_cache_hint(Word word) {
    return strncmp(word.text, "L1::", 4) == 0 || strncmp(word.text, "L2::", 4) == 0;
}

static bool fits(const Form *form, const Word *words, int count) {
    size_t length = strcspn(form->name, ".");
    if (!is_word(words[0], form->name, length))
        return false;
    int missing = 0;
    for (const char *at = form->name; *at; at++)
        missing += *at == '.';
    for (int k = 1; k < count; k++) {
        if (has_word(form->name + length, words[k]))
            missing--;
        else if (!has_word(form->optional, words[k]) && !is_cache_hint(words[k]))
            return false;
    }
    return missing == 0;
}

static void apply_modifier(Instruction *instruction, Word word) {
    for (size_t k = 0; k < sizeof modifiers / sizeof *modifiers; k++) {
        const struct Modifier *modifier = &modifiers[k];
        if (!is_word(word, modifier->name, strlen(modifier->name)))
            continue;
        instruction->rounding = modifier->rounding ? modifier->rounding : instruction->rounding;
        instruction->join = modifier->join ? modifier->join : instruction->join;
        instruction->space = instruction->space ? instruction->space : modifier->space;
        instruction->mode = modifier->mode ? modifier->mode : instruction->mode;
        instruction->comparison |= modifier->comparison;
        instruction->ordering |= modifier->ordering;
        instruction->flags |= modifier->flags;
    }
}

const Form *match_form(const char *opcode, Instruction *instruction) {
    static const Form *const tables[] = {integer_forms,    bit_forms,     float_forms,
                                         conversion_forms, access_forms,  collective_forms,
                                         barrier_forms,    control_forms, packed_forms};
    Word words[MOST_WORDS];
    int count = 0;
    instruction->type = instruction->from = ptx_type_named("", 0);
    for (const char *at = opcode; *at;) {
        Word word = {at, strcspn(at, ".")};
        at += word.length + (at[word.length] != '\0');
        PtxType type = ptx_type_named(word.text, word.length);
        if (count == MOST_WORDS || word.length == 0 || type.id == PTX_b128)
            return NULL;
        if (type.id == PTX_none || count == 0) {
            if (count > 0)
                apply_modifier(instruction, word);
            words[count++] = word;
            continue;
        }
        instruction->from = type;
        if (instruction->type.id == PTX_none)
            instruction->type = type;
    }
    for (size_t table = 0; count > 0 && table < sizeof tables / sizeof *tables; table++)
        for (const Form *form = tables[table]; form->name; form++)
            if (form->types >> instruction->type.id & 1 && fits(form, words, count)) {
                instruction->run = form->run;
                instruction->role = (uint8_t)form->role;
                return form;
            }
    return NULL;
}
