/* The grammar of one logical line. Actions only build the tree. */
%define api.pure full
%define api.prefix {induct_}
%define api.token.prefix {TOKEN_}
%define api.value.type {Node *}
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%define parse.lac.es-capacity-initial {64}
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "syntax/token.h"
}

%code {
#include "syntax/school.h"

#define YYMAXDEPTH (10 * MAX_TREE_HEIGHT)
/* The stacks come from the region, since an error unwinds through the parser. */
#define yyoverflow(message, states, state_bytes, values, value_bytes, spans, span_bytes, size) \
    do { \
        if (*(size) >= YYMAXDEPTH) \
            yyerror(&yylloc, parser, message); \
        *(states) = doubled(parser, *(states), (size_t)(state_bytes)); \
        *(values) = doubled(parser, *(values), (size_t)(value_bytes)); \
        *(spans) = doubled(parser, *(spans), (size_t)(span_bytes)); \
        *(size) *= 2; \
    } while (0)
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : YYRHSLOC(parts, 0))

#define NODE(kind, span, first, second) node_new(parser->diagnostics, NODE_##kind, span, first, second)
#define ADD(parent, last) node_add(parser->diagnostics, parent, last)
#define COMPARE(kind, span, left, right) comparison_node(parser->diagnostics, NODE_##kind, span, left, right)
#define COLLECT(kind, span, element, separator, conditions) \
    comprehension_node(parser->diagnostics, NODE_##kind, span, element, separator, conditions)
#define STATEMENT(kind, name, body, where) \
    (parser->result = (Statement){STATEMENT_##kind, yyloc, name, NULL, body, where, false, NULL})

static int yylex(Node **value, Span *span, Parser *parser);

/* Only a full stack comes here; syntax errors go to yyreport_syntax_error. */
static void yyerror(Span *span, Parser *parser, const char *message) {
    (void)message;
    fail_at(parser->diagnostics, *span, "operators nest deeper here than the limit of %d", MAX_TREE_HEIGHT);
}

static void *doubled(Parser *parser, const void *stack, size_t bytes) {
    return memcpy(region_alloc(parser->diagnostics->region, 2 * bytes), stack, bytes);
}

static Node *as(NodeKind kind, Span span, Node *node) {
    node->kind = kind;
    node->span = span;
    return node;
}

static Node *call(Span span, const Node *name, Node *arguments) {
    arguments->text = name->text;
    return as(NODE_CALL, span, arguments);
}

/* The `2(a, b)` of `step^2(a, b)`. */
static Node *raised_call(Parser *parser, Span span, Node *exponent, const Node *arguments) {
    Node *node = ADD(node_text(parser->diagnostics, NODE_CALL, span, "^"), exponent);
    for (size_t i = 0; i < arguments->children.count; i++)
        ADD(node, child(arguments, i));
    return node;
}

static Node *bracketed(Span span, Node *items) {
    if (items->children.count > 1)
        return as(NODE_TUPLE, span, items);
    child(items, 0)->bracketed = true;
    child(items, 0)->span = span;
    return child(items, 0);
}
}

%token END 0 "the end"
%token GOAL_STATEMENT GOAL_CONDITIONS NEWLINE BAR LABEL INVALID
%token NAME "a name" NUMBER STRING "a string" EMPTY_SET
%token CALL_OPEN LOOK_UP_OPEN /* brackets that touch what they follow */
%token DECLARATION SYMBOL OPEN CLOSE /* of a file's own notation */
%token NODE /* what that has read already */
%token SIGN BAR_OPEN BAR_CLOSE SUCH_THAT /* see syntax/school.h */
%token LET USE MAIN COINDUCTIVE ASSERT LEMMA SHOW DEFINES MAPS_TO "`->`"
%token BY /* `by induction on` */
%token WHERE IF THEN "`then`" ELSE "`else`" FORALL EXISTS

%precedence ':' ELSE
%nonassoc IMPLIES IFF
%left OR
%left AND
%precedence NOT
%left '=' UNEQUAL '<' AT_MOST '>' AT_LEAST IN NOT_IN SUBSET DIVIDES NOT_DIVIDES CONGRUENT INCONGRUENT MODULUS
%left UNION MINUS
%left INTER
%left JOIN
%nonassoc DOTS
%left XOR
%left '+' '-'
%left '*' TIMES '/' DIV MOD
%precedence NEGATE
%right '^'
%left RAISED

%%

line
    : GOAL_STATEMENT statement
    | GOAL_CONDITIONS items { parser->result.body = $2; }
    ;

statement
    : items where { STATEMENT(RULE, NULL, $1, $2); }
    | LABEL items where { STATEMENT(RULE, $1, $2, $3); }
    | NAME DEFINES alternatives { STATEMENT(GRAMMAR, $1, $3, NULL); }
    | NAME DEFINES '|' alternatives { STATEMENT(GRAMMAR, $1, $4, NULL); }
    | LET NAME '=' expression { STATEMENT(LET, $2, $4, NULL); }
    | USE STRING { STATEMENT(USE, $2, NULL, NULL); }
    | MAIN NAME { STATEMENT(MAIN, $2, NULL, NULL); }
    | COINDUCTIVE items { STATEMENT(COINDUCTIVE, NULL, $2, NULL); }
    | ASSERT items { STATEMENT(ASSERT, NULL, $2, NULL); }
    | LEMMA items { STATEMENT(LEMMA, $1, $2, NULL); }
    | LEMMA items BY expression { STATEMENT(LEMMA, $1, $2, NODE(ALL, @4, $4, NULL)); }
    | SHOW expression notations { STATEMENT(SHOW, NULL, $2, $3); }
    | DECLARATION { STATEMENT(DECLARATION, NULL, NULL, NULL); }
    ;

where
    : %empty { $$ = NULL; }
    | WHERE items { $$ = $2; }
    ;

alternatives
    : row { $$ = NODE(ALL, @$, $1, NULL); }
    | alternatives '|' row { $$ = ADD($1, $3); }
    ;

row
    : symbol { $$ = NODE(ROW, @$, $1, NULL); }
    | row symbol { $$ = ADD($1, $2); }
    ;

symbol
    : NAME | STRING | NUMBER
    | NAME CALL_OPEN items ')' { $$ = call(@$, $1, $3); }
    ;

notations
    : NAME STRING { $$ = NODE(ALL, @$, $1, $2); }
    | notations NAME STRING { $$ = ADD(ADD($1, $2), $3); }
    ;

items
    : expression { $$ = NODE(ALL, @$, $1, NULL); }
    | items ',' expression { $$ = ADD($1, $3); }
    ;

entries
    : expression MAPS_TO expression { $$ = NODE(MAP, @$, $1, $3); }
    | entries ',' expression MAPS_TO expression { $$ = ADD(ADD($1, $3), $5); }
    ;

expression
    : operand
    | FORALL items ':' expression { $$ = NODE(FORALL, @$, $2, $4); }
    | EXISTS items ':' expression { $$ = NODE(EXISTS, @$, $2, $4); }
    | IF expression THEN expression ELSE expression { $$ = ADD(NODE(IF, @$, $2, $4), $6); }
    | expression IMPLIES expression { $$ = NODE(IMPLIES, @$, $1, $3); }
    | expression IFF expression { $$ = NODE(IFF, @$, $1, $3); }
    | expression OR expression { $$ = NODE(OR, @$, $1, $3); }
    | expression AND expression { $$ = NODE(AND, @$, $1, $3); }
    | NOT expression { $$ = NODE(NOT, @$, $2, NULL); }
    | expression '=' expression { $$ = COMPARE(EQUAL, @$, $1, $3); }
    | expression UNEQUAL expression { $$ = COMPARE(UNEQUAL, @$, $1, $3); }
    | expression '<' expression { $$ = COMPARE(LESS, @$, $1, $3); }
    | expression AT_MOST expression { $$ = COMPARE(AT_MOST, @$, $1, $3); }
    | expression '>' expression { $$ = COMPARE(GREATER, @$, $1, $3); }
    | expression AT_LEAST expression { $$ = COMPARE(AT_LEAST, @$, $1, $3); }
    | expression IN expression { $$ = COMPARE(IN, @$, $1, $3); }
    | expression NOT_IN expression { $$ = COMPARE(NOT_IN, @$, $1, $3); }
    | expression SUBSET expression { $$ = COMPARE(SUBSET, @$, $1, $3); }
    | expression DIVIDES expression { $$ = COMPARE(DIVIDES, @$, $1, $3); }
    | expression NOT_DIVIDES expression { $$ = COMPARE(NOT_DIVIDES, @$, $1, $3); }
    | expression CONGRUENT expression { $$ = COMPARE(CONGRUENT, @$, $1, $3); }
    | expression INCONGRUENT expression { $$ = COMPARE(INCONGRUENT, @$, $1, $3); }
    | expression MODULUS expression { $$ = with_modulus(parser->diagnostics, $1, @2, $3); }
    | expression UNION expression { $$ = NODE(UNION, @$, $1, $3); }
    | expression MINUS expression { $$ = NODE(MINUS, @$, $1, $3); }
    | expression INTER expression { $$ = NODE(INTER, @$, $1, $3); }
    | expression JOIN expression { $$ = NODE(JOIN, @$, $1, $3); }
    | expression DOTS expression { $$ = NODE(RANGE, @$, $1, $3); }
    | expression XOR expression { $$ = NODE(XOR, @$, $1, $3); }
    | expression '+' expression { $$ = NODE(ADD, @$, $1, $3); }
    | expression '-' expression { $$ = NODE(SUBTRACT, @$, $1, $3); }
    | expression '*' expression { $$ = NODE(MULTIPLY, @$, $1, $3); }
    | expression '/' expression { $$ = NODE(FRACTION, @$, $1, $3); }
    | expression TIMES expression { $$ = product_node(parser->diagnostics, @$, $1, $3); }
    | expression DIV expression { $$ = NODE(DIVIDE, @$, $1, $3); }
    | expression MOD expression { $$ = NODE(MODULO, @$, $1, $3); }
    | '-' expression %prec NEGATE { $$ = NODE(NEGATE, @$, $2, NULL); }
    | expression '^' expression { $$ = NODE(POWER, @$, $1, $3); }
    | expression RAISED expression { $$ = NODE(POWER, @$, $1, $3); $$->style = STYLE_RAISED; }
    ;

such_that
    : '|' | SUCH_THAT
    ;

operand
    : symbol
    | NODE
    | '#' { $$ = NODE(HASH, @$, NULL, NULL); }
    | '(' items ')' { $$ = bracketed(@$, $2); }
    | NUMBER CALL_OPEN items ')' { $$ = raised_call(parser, @$, $1, $3); }
    | '(' items ')' CALL_OPEN items ')' { $$ = raised_call(parser, @$, bracketed(span_join(@1, @3), $2), $5); }
    | '[' ']' { $$ = NODE(LIST, @$, NULL, NULL); }
    | '[' items ']' { $$ = as(NODE_LIST, @$, $2); }
    | '[' expression such_that items ']' { $$ = COLLECT(LIST_OF, @$, $2, @3, $4); }
    | EMPTY_SET { $$ = NODE(SET, @$, NULL, NULL); }
    | '{' '}' { $$ = NODE(SET, @$, NULL, NULL); }
    | '{' items '}' { $$ = as(NODE_SET, @$, $2); }
    | '{' entries '}' { $$ = as(NODE_MAP, @$, $2); }
    | '{' expression such_that items '}' { $$ = COLLECT(SET_OF, @$, $2, @3, $4); }
    | BAR_OPEN expression BAR_CLOSE { $$ = NODE(MEASURE, @$, $2, NULL); }
    | operand LOOK_UP_OPEN expression ']' { $$ = NODE(LOOK_UP, @$, $1, $3); }
    | operand LOOK_UP_OPEN expression MAPS_TO expression ']' { $$ = ADD(NODE(REPLACE, @$, $1, $3), $5); }
    ;

%%

static int yylex(Node **value, Span *span, Parser *parser) {
    int goal = parser->goal;
    parser->goal = 0;
    *value = NULL;
    *span = parser->end;
    if (goal)
        return goal;
    if (parser->next++ >= parser->count)
        return TOKEN_END;
    const Token *token = &parser->tokens[parser->next - 1];
    *span = token->span;
    if (token->type == TOKEN_NODE || token->type == TOKEN_LEMMA) {
        *value = token->node;
    } else if (token->text) {
        NodeKind kind = token->type == TOKEN_NUMBER ? NODE_NUMBER : token->type == TOKEN_STRING ? NODE_STRING : NODE_NAME;
        *value = node_text(parser->diagnostics, kind, token->span, token->text);
    }
    return token->type;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    const char *names[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        names[i] = yysymbol_name(symbols[i]);
    fail_syntax(parser, names, count > 0 ? (size_t)count : 0);
}

Statement parse_tokens(Diagnostics *diagnostics, int goal, const Token *tokens, size_t count, Span end) {
    Parser parser = {.diagnostics = diagnostics, .goal = goal, .tokens = tokens, .count = count, .end = end};
    yyparse(&parser);
    return parser.result;
}
