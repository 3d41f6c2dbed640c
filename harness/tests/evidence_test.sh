#!/usr/bin/env bash
# A pass needs cases that show something.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
cp "$checkout/harness/tests/specs/copy.yml" .
check=("$LOCKSTEP" check spec.yml --only reference --cases 400 --max-size 3000)

# lacks REASON EDIT [FLAG...]
lacks() {
    sed "$2" copy.yml >spec.yml
    expect_exit 1 "${check[@]}" --json report.json "${@:3}"
    expect_output "for lack of evidence"
    expect_output "$1"
    expect holds report.json '.summary.failed > 0'
}
lacks "0 of 400 cases had any output to compare, and 400 were refused" 's/^  for i/  if n >= 0:\n      fail("no")\n&/'
lacks "0 of 400 cases had any output" 's/draw_length()/0/'
lacks "different inputs" 's/draw_length()/2/; s/draw_values(int32, n)/[4, 5]/'
lacks "no argument is \`out\`" 's/to: out/to: scratch/'

validates='/to: out/d; s/to\[i\] = source\[i\]/if source[i] == 1:\n          fail("one")/'
lacks "no case was refused" "$validates; s/== 1/!= source[i]/"
lacks "0 of 400 cases were accepted and not empty" "$validates; s/== 1/== source[i]/"
sed "$validates" copy.yml >spec.yml
expect_exit 0 "${check[@]}"

# A specialization is not asked for what its types rule out.
for action in 'fail("negative")' 'to[i] = 1'; do
    sed "s/^args/types: {T: [int8, uint8]}\nsymbol: copy_{T}\n&/; s/in int32/in T/; s/(int32/(T/
        s/to\[i\] = source\[i\]/if source[i] < 0:\n          $action/" copy.yml >spec.yml
    [[ $action == to* ]] || sed -i '/to: out/d' spec.yml
    expect_exit 0 "${check[@]}"
    expect_output "2 passed"
done

lacks "too slow for any case with more than 2" 's/^  for i/  for k in range(1 << 40 if n > 20 else 0):\n      to[0] = k\n&/'

cp copy.yml spec.yml
against=(--only against --against mine.so --known known.yml)
excuse() {
    echo "{format: 1, differences: [{kernel: copy, when: $1, reason: why}]}" >known.yml
}
build_copy 'if (n > 1) return lockstep_success()'
excuse 'n > 1'
lacks "known differences excuse or spare all but" '' "${against[@]}"
{ cat copy.yml && echo 'tests: [{inputs: {source: [1, 2], n: 2}, outputs: {to: [1, 2]}}]'; } >spec.yml
expect_exit 1 "$LOCKSTEP" check spec.yml --only reference "${against[@]}" --cases 0
expect_output "excuse or spare every case;"
build_copy 'if (n > 200) abort()'
excuse 'n > 200'
lacks "every case with more than" '' "${against[@]}"
expect_exit 0 "$LOCKSTEP" check spec.yml "${against[@]}" --cases 400 --max-size 250
build_copy 'if (n == 7) abort()'
excuse 'n == 7'
expect_exit 0 "${check[@]}" "${against[@]}"
expect_output "largest array compared: reference 300"

# A quadratic definition gets a few large cases, and the rest are scaled down.
sed 's/= source\[i\]/= source[i] + sum(source[j] - source[j] for j in range(n))/' copy.yml >spec.yml
build_copy 'if (n > 4000) return lockstep_success()'
expect_exit 1 "$LOCKSTEP" check spec.yml --only against --against mine.so --cases 1000 --time-limit 10
expect_output "to[0] is unwritten"
build_copy ''
expect_exit 0 "$LOCKSTEP" check spec.yml --only against --against mine.so --cases 500 --json report.json
expect holds report.json '.counts | .scaled > 0 and .dropped == 0'
expect holds report.json '.results[0].implementations.against.largest > 2000'

# So does one whose `ensures` is too slow to judge another order of ties.
build_mine -DTIE_GOES_BEHIND=stable
sed 's/^ensures: |/&\n  assert sum(j % 2 for j in range(length * length)) >= 0/' \
    "$checkout/harness/tests/specs/order.yml" >spec.yml
expect_exit 0 "$LOCKSTEP" check spec.yml --only against --against mine.so --cases 400 --max-size 20000 --json report.json
expect holds report.json '.counts | .ties > 0 and .undecided == 0'

# A store past an output's end is a fault, even on the way to a failure.
sed 's/range(n)/range(n + 1)/; s/= source\[i\]/= 1\n  fail("late")/' copy.yml >spec.yml
expect_exit 1 "${check[@]}"
expect_output "fault of the spec [definition]"

# Sizes keep to their scalars' types.
sed 's/n: int64/n: int8/' copy.yml >spec.yml
expect_exit 0 "${check[@]}" --elements 3000
expect_output "largest array compared: reference 127"
expect_summary
