#!/usr/bin/env bash
# Solves puzzle files that others have published, which are not ours to copy into the project.
# PUBLISHED_FILES is a folder with expected.tsv: a file, its goal and its answers on each line.
set -euo pipefail

folder=${PUBLISHED_FILES:-../shared/data/files}
if [[ ! -f $folder/expected.tsv ]]; then
    echo "SKIPPED: there is no $folder/expected.tsv; set PUBLISHED_FILES to run this step"
    exit 0
fi

passed=0 failed=0
while IFS=$'\t' read -r file goal expected; do
    options=(--format length)
    [[ $goal == in-file ]] || options+=(--goal "$goal")
    # Where no length is published, a path shows that the board is solvable.
    [[ $expected == solvable ]] && options+=(--solver row-by-row)
    code=0
    got=$("$TILELAB" solve "$folder/$file" "${options[@]}" 2>/dev/null </dev/null | paste -s -d ,) || code=$?
    [[ $expected == solvable && $got =~ ^(<=)?[0-9]+$ ]] && got=solvable
    expected_code=0
    [[ $expected == *invalid* ]] && expected_code=2
    if [[ $got == "$expected" && $code == "$expected_code" ]]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED $file: expected $expected, got $got and exit code $code"
    fi
done < <(grep -v '^#' "$folder/expected.tsv")
echo "published files: $passed passed, $failed failed"
((failed == 0 && passed > 0))
