// WGSL with NacatamalOn's header and halves, as people type it. Semicolons, closing brackets and
// the last part of most constructs are optional, so a half-typed file keeps its functions and
// locals. A tree without errors therefore proves nothing: the compiler judges the code.

const BINARY = [
  ['||'], ['&&'], ['|'], ['^'], ['&'], ['==', '!='], ['<', '>', '<=', '>='], ['<<', '>>'],
  ['+', '-'], ['*', '/', '%'],
];
const UNARY = BINARY.length + 1;
const POSTFIX = UNARY + 1;
const COMPOUND_ASSIGNMENT = /([-+*/%&|^]|<<|>>)=/;

// In an expression `<` opens a template only after these, which spares an external scanner.
const GENERATOR = /array|bitcast|vec[234]|mat[234]x[234]/;

const closedBy = (bracket, ...parts) => prec.right(seq(...parts, optional(bracket)));
const commaList = item => repeat(choice(item, ','));
const onLine = (precedence, pattern) => token.immediate(prec(precedence, pattern));

module.exports = grammar({
  name: 'matls_wgsl',

  word: $ => $.identifier,

  extras: $ => [
    /[\s\u0085\u200e\u200f\u2028\u2029\ufeff]/,
    $.line_comment, $.block_comment, $.shader_directive, $.uniform_directive,
  ],

  rules: {
    source_file: $ => repeat(choice(
      $.function_declaration, $.struct_declaration, $.alias_declaration, $.variable_declaration,
      $.const_assert, $.global_directive, $.attribute, $.wgsl_marker, $.glsl_half, ';',
    )),

    // The header

    shader_directive: $ => seq(
      alias(token(prec(1, /\/\/[ \t]*@shader[ \t]*/)), $.directive_name),
      optional(field('family', alias(onLine(3, /\w+/), $.family))),
      $._rest_of_line,
    ),

    uniform_directive: $ => seq(
      alias(token(prec(1, /\/\/[ \t]*@uniform[ \t]*/)), $.directive_name),
      optional(seq(
        field('name', alias(onLine(3, /[A-Za-z_]\w*/), $.knob_name)),
        optional(seq(
          alias(onLine(3, /[ \t]*:[ \t]*/), ':'),
          optional(field('type', alias(onLine(3, /[\w<>]+/), $.knob_type))),
          optional(seq(
            alias(onLine(3, /[ \t]*=[ \t]*/), '='),
            optional(field('value', alias(onLine(3, /[^\s/][^\r\n/]*/), $.knob_value))),
          )),
        )),
      )),
      $._rest_of_line,
    ),

    _rest_of_line: _ => onLine(2, /[^\n]*/),

    wgsl_marker: _ => token(prec(1, /\/\/[ \t]*@wgsl[ \t]*\r?\n/)),
    glsl_marker: _ => token(prec(1, /\/\/[ \t]*@glsl[ \t]*\r?\n/)),
    glsl_half: $ => prec.right(seq($.glsl_marker, optional($.glsl_code))),
    glsl_code: $ => prec.right(repeat1($._glsl_text)),
    _glsl_text: _ => token(prec(1, /[^\s/][^\n/]*|\/[^/*]/)),

    // Declarations

    global_directive: $ => prec.right(choice(
      seq(choice('enable', 'requires'), commaList($.identifier)),
      seq('diagnostic', $.arguments),
    )),

    attribute: $ => prec.right(seq('@', field('name', $.identifier), optional($.arguments))),

    function_declaration: $ => prec.right(seq(
      'fn',
      optional(field('name', $.identifier)),
      optional(field('parameters', $.parameters)),
      optional(seq('->', repeat($.attribute), optional(field('result', $.type)))),
      optional(field('body', $.block)),
    )),

    parameters: $ => closedBy(')', '(', commaList(choice($.attribute, $.parameter))),
    parameter: $ => $._typed_name,

    struct_declaration: $ => prec.right(seq(
      'struct',
      optional(field('name', $.identifier)),
      optional(closedBy('}', '{', commaList(choice($.attribute, $.member)))),
    )),
    member: $ => $._typed_name,

    alias_declaration: $ => seq('alias', field('name', $.identifier), '=', field('type', $.type)),

    variable_declaration: $ => prec.right(seq(
      choice('let', 'const', 'override', seq('var', optional($.template))),
      optional($._typed_name),
      optional(seq('=', optional(field('value', $._expression)))),
    )),

    _typed_name: $ => prec.right(seq(
      field('name', $.identifier),
      optional(seq(':', optional(field('type', $.type)))),
    )),

    type: $ => prec.right(seq(
      choice($.identifier, alias($._generator, $.identifier)), optional($.template),
    )),
    // The closing `>` outranks `>>` and `>=`.
    template: $ => closedBy(
      alias(token(prec(1, '>')), '>'),
      '<',
      commaList(choice($.type, $.number, '+', '-', '*', '/')),
    ),

    // Statements

    block: $ => closedBy('}', '{', repeat($._statement)),

    _statement: $ => choice(
      $._simple_statement, $.block, $.if_statement, $.switch_statement, $.case_clause,
      $.for_statement, $.while_statement, $.loop_statement, $.continuing_statement,
      $.return_statement, $.break_statement, $.continue_statement, $.discard_statement,
      $.const_assert, $.attribute, ';',
    ),

    _simple_statement: $ => prec(-1, choice(
      $.variable_declaration, $.assignment, $.increment, $._expression,
    )),

    assignment: $ => prec.right(seq(
      field('left', $._expression),
      field('operator', choice('=', alias(COMPOUND_ASSIGNMENT, $.operator))),
      optional(field('right', $._expression)),
    )),
    increment: $ => seq($._expression, choice('++', '--')),

    if_statement: $ => prec.right(seq(
      'if',
      optional(field('condition', $._expression)),
      optional($.block),
      optional(seq('else', optional(choice($.if_statement, $.block)))),
    )),

    switch_statement: $ => prec.right(seq('switch', optional($._expression), optional($.block))),
    case_clause: $ => prec.right(seq(
      choice('case', 'default'),
      commaList(choice($._expression, 'default')),
      optional(':'),
      optional($.block),
    )),

    for_statement: $ => prec.right(seq(
      'for',
      optional(closedBy(')', '(', repeat(choice($._simple_statement, ';')))),
      optional($.block),
    )),
    while_statement: $ => prec.right(seq(
      'while', optional(field('condition', $._expression)), optional($.block),
    )),
    loop_statement: $ => prec.right(seq('loop', optional($.block))),
    continuing_statement: $ => prec.right(seq('continuing', optional($.block))),

    return_statement: $ => prec.right(seq('return', optional($._expression))),
    break_statement: $ => prec.right(seq('break', optional(seq('if', $._expression)))),
    continue_statement: _ => 'continue',
    discard_statement: _ => 'discard',
    const_assert: $ => prec.right(seq('const_assert', optional($._expression))),

    // Expressions

    _expression: $ => choice(
      $.identifier, $.number, $.boolean, $.call, $.member_access, $.index, $.parenthesized,
      $.unary, $.binary, alias($._generic_type, $.type),
    ),

    _generic_type: $ => prec.right(seq(
      alias($._generator, $.identifier), optional($.template),
    )),

    call: $ => prec(POSTFIX, seq(
      field('function', choice($.identifier, alias($._generic_type, $.type))), $.arguments,
    )),
    arguments: $ => closedBy(')', '(', commaList($._expression)),

    member_access: $ => prec.right(POSTFIX, seq(
      field('object', $._expression), '.', optional(field('member', $.identifier)),
    )),
    index: $ => prec.right(POSTFIX, seq(field('object', $._expression), $._subscript)),
    _subscript: $ => closedBy(']', '[', optional($._expression)),
    parenthesized: $ => closedBy(')', '(', optional($._expression)),

    unary: $ => prec(UNARY, seq(field('operator', choice('-', '!', '~', '*', '&')), $._expression)),
    binary: $ => choice(...BINARY.map((operators, level) => prec.left(level + 1, seq(
      field('left', $._expression),
      field('operator', operators.length > 1 ? choice(...operators) : operators[0]),
      field('right', $._expression),
    )))),

    // Words

    _generator: _ => GENERATOR,
    identifier: _ => /[_\p{XID_Start}]\p{XID_Continue}*/,
    boolean: _ => choice('true', 'false'),
    number: _ => token(choice(
      /(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[iufh]?/,
      /0[xX][\da-fA-F]*\.?[\da-fA-F]*([pP][+-]?\d+)?[iufh]?/,
    )),

    // The generator drops the long s and the Kelvin sign from every character class.
    line_comment: _ => token(seq('//', repeat(choice(/[^\n]/, '\u017f', '\u212a')))),
    block_comment: $ => seq('/*', repeat($._commented), onLine(3, '*/')),
    _commented: $ => choice(
      onLine(3, /[^*/]+|[*/]/),
      seq(onLine(3, '/*'), repeat($._commented), onLine(3, '*/')),
    ),
  },
});
