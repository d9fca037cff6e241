// The syntax of HeapQL. It says nothing of meaning: whether a dotted name is a class, a static or
// a chain of fields, and whether a call is a source or a function, is for the binder to decide.
grammar HeapQl;

options { caseInsensitive = true; }

// The lexer gives these as identifiers, and ContextualKeywords picks them out. DESCRIBE stays first.
tokens { DESCRIBE, FRAME_UNIT, LAST, NULLS, OVER, PARTITION, QUALIFY, WITH }

script : statement? (';' statement?)* EOF ;

statement
  : LET name '=' query                                    # let
  | DEFINE name ON primary '=' expr                       # defineProperty
  | DEFINE name '(' (name (',' name)*)? ')' '=' query     # defineFunction
  | ASSERT with? expr STRING?                             # assertion
  | EXPLAIN ANALYZE? query                                # explain
  | query                                                 # evaluate
  ;

// Any expression is a source, so a query with one source and no clause is just that expression.
query : DESCRIBE? with? block (setOperator block)* tail ;

// A query among the arguments of a call, where a comma separates arguments and not sources.
argument : DESCRIBE? with? argumentBlock (setOperator argumentBlock)* tail ;

with : WITH named (',' named)* ;

named : name AS '(' query ')' ;

setOperator : UNION (ALL | DISTINCT)? | INTERSECT | EXCEPT ;

tail
  : (ORDER BY sortKey (',' sortKey)*)?
    (LIMIT limit=expr (OFFSET offset=expr)? | OFFSET offset=expr (LIMIT limit=expr)?)?
  ;

sortKey : expr (ASC | DESC)? (NULLS LAST)? ;

block
  : selectBlock
  | FROM sources clauses
  | sources clauses
  ;

argumentBlock
  : selectBlock
  | FROM sources clauses
  | source clauses
  ;

selectBlock : SELECT DISTINCT? retainedSet? OBJECTS? item (',' item)* (FROM sources)? clauses ;

retainedSet : AS IDENTIFIER IDENTIFIER ;

item : '*' | expr alias? ;

clauses
  : (WHERE where=expr)? (GROUP BY keys+=expr (',' keys+=expr)*)? (HAVING having=expr)?
    (QUALIFY qualify=expr)?
  ;

sources : source joined* ;

joined
  : (',' | CROSS JOIN) source
  | (LEFT OUTER? | INNER)? JOIN source ON expr
  ;

source
  : paths alias?
  | (OBJECTS INSTANCEOF? | INSTANCEOF) addresses+=NUMBER (',' addresses+=NUMBER)* alias?
  | OBJECTS? INSTANCEOF primary alias?
  | expr alias?
  | OBJECTS primary alias?
  ;

paths
  : ALL? PATHS (FROM from=primary)? TO to=primary
    ( VIA via+=primary (',' via+=primary)*
    | AVOIDING avoiding+=primary (',' avoiding+=primary)*
    | THROUGH through+=name
    )*
  ;

alias : AS (anyName | STRING) | IDENTIFIER | QUOTED_IDENTIFIER | OBJECTS | PATHS ;

expr
  : value predicate?                                                      # predicated
  | NOT expr                                                              # not
  | expr AND expr                                                         # and
  | expr OR expr                                                          # or
  ;

predicate
  : operator=('=' | '==' | '!=' | '<>' | '<' | '<=' | '>' | '>=') value   # comparison
  | IS NOT? NULL                                                          # isNull
  | NOT? IN '(' argument (',' argument)* ')'                              # inList
  | NOT? IN value                                                         # inValue
  | NOT? BETWEEN value AND value                                          # between
  | NOT? LIKE value                                                       # like
  | NOT? INSTANCEOF primary                                               # instanceOf
  ;

value
  : primary                                                               # plain
  | operator=('-' | '+' | '~') value                                      # unary
  | value operator=('*' | '/' | '%') value                                # binary
  | value operator=('+' | '-' | '||') value                               # binary
  | value operator=('<<' | '>>' | '>>>') value                            # binary
  | value operator='&' value                                              # binary
  | value operator='^' value                                              # binary
  | value operator='|' value                                              # binary
  ;

primary : atom suffix* ;

atom
  : (NUMBER | STRING | TRUE | FALSE | NULL)                               # literal
  | PARAMETER                                                             # parameter
  | OQL_VARIABLE                                                          # oqlVariable
  | ROW_NUMBER                                                            # rowNumber
  | '@' anyName                                                           # builtin
  | CASE subject=expr? (WHEN when+=expr THEN then+=expr)+
    (ELSE otherwise=expr)? END                                            # case
  | EXISTS '(' query ')'                                                  # exists
  | plainName '(' arguments close=')' window?                             # call
  | name                                                                  # word
  | (SELECT | WHERE | NOT | CASE | DISTINCT) '.' anyName                  # keywordPackage
  | '(' query ')'                                                         # parenthesized
  ;

arguments
  : star='*'
  | WHERE where=expr
  | (FROM from=primary)? TO to=primary (WHERE where=expr)?
  | DISTINCT? argument (',' argument)*
  |
  ;

window
  : OVER '(' (PARTITION BY expr (',' expr)*)? (ORDER BY sortKey (',' sortKey)*)? frame? ')'
  ;

// The tree builder says which frames there are.
frame : FRAME_UNIT (BETWEEN frameBound AND frameBound | frameBound) ;

frameBound : (IDENTIFIER | NUMBER) IDENTIFIER ;

suffix
  : '.' '@' anyName                                                       # builtinMember
  | '.' owner=anyName '::' field=anyName                                  # shadowedMember
  | '.' anyName '(' arguments ')'                                         # methodCall
  | '.' (anyName | PARAMETER)                                             # member
  | '.' '*'                                                               # wildcard
  | '[' ']'                                                               # arrayOf
  | '[' expr ']'                                                          # index
  | '[' expr ':' expr ']'                                                 # slice
  ;

// Fields, columns and packages may be called anything, so few words are reserved.
plainName
  : IDENTIFIER | QUOTED_IDENTIFIER
  | ALL | ANALYZE | ASC | AVOIDING | BY | CROSS | DEFINE | DESC | END | EXCEPT | EXPLAIN | GROUP
  | HAVING | INNER | INTERSECT | JOIN | LEFT | LET | LIMIT | OBJECTS | OFFSET | ON | ORDER | OUTER
  | PATHS | THROUGH | UNION | VIA
  ;

name : plainName | FROM | TO | IN | IS | AS | BETWEEN | LIKE | EXISTS | WHEN | THEN ;

anyName
  : name | AND | ASSERT | CASE | DISTINCT | ELSE | FALSE | INSTANCEOF | NOT | NULL | OR | SELECT
  | TRUE | WHERE
  ;

ALL : 'all' ;
ANALYZE : 'analyze' ;
AND : 'and' ;
AS : 'as' ;
ASC : 'asc' ;
ASSERT : 'assert' ;
AVOIDING : 'avoiding' ;
BETWEEN : 'between' ;
BY : 'by' ;
CASE : 'case' ;
CROSS : 'cross' ;
DEFINE : 'define' ;
DESC : 'desc' ;
DISTINCT : 'distinct' ;
ELSE : 'else' ;
END : 'end' ;
EXCEPT : 'except' ;
EXISTS : 'exists' ;
EXPLAIN : 'explain' ;
FALSE : 'false' ;
FROM : 'from' ;
GROUP : 'group' ;
HAVING : 'having' ;
IN : 'in' ;
INNER : 'inner' ;
INSTANCEOF : 'instanceof' ;
INTERSECT : 'intersect' ;
IS : 'is' ;
JOIN : 'join' ;
LEFT : 'left' ;
LET : 'let' ;
LIKE : 'like' ;
LIMIT : 'limit' ;
NOT : 'not' ;
NULL : 'null' ;
OBJECTS : 'objects' ;
OFFSET : 'offset' ;
ON : 'on' ;
OR : 'or' ;
ORDER : 'order' ;
OUTER : 'outer' ;
PATHS : 'paths' ;
SELECT : 'select' ;
THEN : 'then' ;
THROUGH : 'through' ;
TO : 'to' ;
TRUE : 'true' ;
UNION : 'union' ;
VIA : 'via' ;
WHEN : 'when' ;
WHERE : 'where' ;

// Letters after the digits are a unit or hex digits; the tree builder says which are wrong.
NUMBER : [0-9] [0-9_]* ('.' [0-9] [0-9_]*)? ('e' [+-] [0-9])? [0-9a-z_]* ;
STRING : '"' ('\\' . | '""' | ~["\\])* '"' | '\'' ('\\' . | '\'\'' | ~['\\])* '\'' ;
PARAMETER : '$' LETTER_OR_DIGIT+ ;
OQL_VARIABLE : '${' LETTER_OR_DIGIT+ '}' ;
ROW_NUMBER : '#' [0-9]+ ;
IDENTIFIER : LETTER LETTER_OR_DIGIT* ;
QUOTED_IDENTIFIER : '`' ~[`\r\n]+ '`' ;

COMMENT : (('--' | '//') ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN) ;
SPACE : [ \t\r\n\f\u00A0\uFEFF]+ -> channel(HIDDEN) ;

// With these the lexer never fails, so it can colour half-typed input and errors name their cause.
UNCLOSED_STRING : '"' ('\\' . | '""' | ~["\\])* | '\'' ('\\' . | '\'\'' | ~['\\])* ;
UNCLOSED_COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'* EOF ;
UNEXPECTED : . ;

// Java names may use any script. Ranges keep the lexer's tables, loaded by every run, small.
fragment LETTER options { caseInsensitive = false; }
  : [a-zA-Z_\u00C0-\u1FFF\u3001-\uFEFE\u{10000}-\u{10FFFF}] ;
fragment LETTER_OR_DIGIT : LETTER | [0-9$] ;
