#!/usr/bin/env bash
# A spec as people's editors save it generates the same code as a clean one, and has the same tests.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"

cat >clean.yml <<'END'
name: scale
summary: Größe × 2
types: {T: [float32, float64]}
symbol: scale_{T}
args:
  result: out T[n]
  values: in T[n]
  n: int64
  negate: bool
given: |
  n, negate = draw_length(), draw_bool()
  values = draw_values(T, n)
definition: |
  for i in range(n):
      result[i] = values[i] * (-2 if negate else 2)
tests:
  - inputs: {values: [1000, .nan, -.inf], n: 3, negate: true}
    outputs: {result: [-2000, .nan, .inf]}
END
expect_exit 0 "$LOCKSTEP" generate clean.yml -o clean --emit reference

# same_as_clean FILE
same_as_clean() {
    expect test "$(cksum <clean.yml)" != "$(cksum <"$1")"
    expect_exit 0 "$LOCKSTEP" generate "$1" -o saved --emit reference
    expect diff -r clean saved
    rm -rf saved
}

# runs_as_clean FILE: the harness reads the tests from the text that the catalogue holds.
runs_as_clean() {
    same_as_clean "$1"
    expect_exit 0 "$LOCKSTEP" check --only reference --cases 0 "$1"
    expect_output "2 passed"
}

edited() {
    sed "$@" clean.yml >edited.yml
    same_as_clean edited.yml
}

edited 's/$/\r/'
edited '1s/^/\xef\xbb\xbf/'
edited 's/$/  /'
edited 's/$/ # note/; G'
edited -e '1i %YAML 1.1\n---' -e "\$a ..."
edited 's/^  /    /'
edited 's/: |$/: |-/'
edited -E 's/^( *)(name|symbol|result|n): (.*)/\1"\2": "\3"/'
tr '\n' '\r' <clean.yml >old-mac.yml
same_as_clean old-mac.yml
printf %s "$(<clean.yml)" >unended.yml
same_as_clean unended.yml

mkdir "Meine Daten (é)"
sed 's/$/\r/' clean.yml | iconv -f UTF-8 -t UTF-16 >"Meine Daten (é)/copy 2.YAML"
runs_as_clean "Meine Daten (é)/copy 2.YAML"

cat >restyled.yml <<'END'
tests:
- inputs: &first
    values:
    - 1e3
    - .NaN
    - "-inf"
    n: '3'
    negate: True
  outputs: {result: ["-2_000", nan, +.Inf]}
- inputs: {<<: *first, negate: FALSE}
  outputs: {result: [2.0E+3, NaN, -Infinity]}
args: {result: "out T[n]", values: 'in T[n]', n: int64, negate: bool}
definition: "for i in range(n): result[i] = values[i] * (-2 if negate else 2)"
given: |
    n, negate = (draw_length(),
                 draw_bool())
    values = draw_values(T, n)
specializations:
  scale_float32: {T: float32}
  scale_float64:
    T: float64
summary: >
  Größe
  × 2
name: scale
END
runs_as_clean restyled.yml
sed 's/2.0E+3/2.5E+3/' restyled.yml >wrong.yml
expect_exit 1 "$LOCKSTEP" check --only reference --cases 0 wrong.yml

# A position is the same whatever the line ends and the encoding.
sed 's/= values\[/= valeus[/; s/$/\r/' clean.yml | iconv -f UTF-8 -t UTF-16 >bad.yml
expect_exit 2 "$LOCKSTEP" generate bad.yml -o none
expect_output "bad.yml:15:19: error: unknown name \`valeus\`"
iconv -f UTF-8 -t LATIN1 clean.yml >bad.yml
expect_exit 2 "$LOCKSTEP" generate bad.yml -o none
expect_output "bad.yml:2:13: error: invalid trailing UTF-8 octet; save this file as UTF-8"
expect test ! -e none

expect_summary
