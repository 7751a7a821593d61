// JSON as people type it. Each common mistake has a node of its own, and commas, values and
// closing brackets are optional, so a half-typed file keeps its objects and pairs.
// A tree without errors therefore proves nothing: the reader judges it.

const oddSpace = '\\x0b\\x0c\\u00a0\\u2000-\\u200b\\u2028\\u2029\\u202f\\u3000\\ufeff';

// The generator drops the long s and the Kelvin sign from every character class.
const anyBut = characters => choice(new RegExp(`[^${characters}]`), '\u017f', '\u212a');

const wordPart = repeat1(anyBut(` \\t\\r\\n{}\\[\\]:,"'/*\\u201c\\u201d${oddSpace}`));
const stringBody = repeat(choice(anyBut('"\\\\\\r\\n'), seq('\\', anyBut('\\r\\n'))));

module.exports = grammar({
  name: 'matls_json',

  extras: $ => [/[ \t\r\n]/, $.comment, $.odd_space],

  rules: {
    document: $ => repeat(choice($._value, ',', ':', '}', ']')),

    _value: $ => choice($.object, $.array, $._scalar),

    _scalar: $ => choice(
      $.string, $.number, $.true, $.false, $.null,
      $.unclosed_string, $.misquoted_string, $.bare_word,
    ),

    object: $ => prec.right(seq('{', repeat(choice($.pair, $._value, ',', ':')), optional('}'))),

    array: $ => prec.right(seq('[', repeat(choice($._value, ',', ':')), optional(']'))),

    // In `"a": "b": 1` the key "a" has no value, and "b" starts the next pair.
    pair: $ => prec.right(1, seq(
      field('key', $._scalar),
      ':',
      optional(choice(field('value', $._value), field('next', $.pair))),
    )),

    string: _ => token(seq('"', stringBody, '"')),
    number: _ => /-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?/,
    true: _ => 'true',
    false: _ => 'false',
    null: _ => 'null',

    // Ends with its line, so the next line's members survive.
    unclosed_string: _ => token(seq('"', stringBody, optional('\\'))),
    misquoted_string: _ => token(choice(
      seq("'", repeat(anyBut("'\\r\\n")), "'"),
      seq(/[\u201c\u201d]/, repeat(anyBut('\\u201c\\u201d"\\r\\n')), /[\u201c\u201d"]/),
    )),
    bare_word: _ => token(choice(seq(wordPart, repeat(seq('/', wordPart))), /['/*\u201c\u201d]/)),
    comment: _ => token(choice(
      seq('//', repeat(anyBut('\\r\\n'))),
      seq('/*', repeat(choice(anyBut('*'), seq(/\*+/, anyBut('*/')))), /\*+\//),
    )),
    odd_space: _ => new RegExp(`[${oddSpace}]+`),
  },
});
