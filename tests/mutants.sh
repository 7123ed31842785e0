#!/bin/sh
# Plants one small fault at a time in CODE, and lists those that TESTS do not notice.
# It works on a copy, since mutmut needs each folder to lie where its import name says.
set -eu
bin=$(realpath "$1") code=$2 tests=$3 copy=build/mutants

rm -rf $copy
mkdir -p $copy/quartermaster
cp -r device drivers rules systemd $copy/quartermaster
cp -r tests docs $copy
cd $copy
rm -r tests/typecheck
touch quartermaster/__init__.py
{
    printf '[mutmut]\nsource_paths = quartermaster\nalso_copy = docs\nonly_mutate =\n'
    for path in $code; do echo "    quartermaster/$path*"; done
    echo 'pytest_add_cli_args_test_selection ='
    for path in $tests; do echo "    $path"; done
} >setup.cfg

"$bin/mutmut" run --max-children "${JOBS:-1}" >run.log || { tail -n 30 run.log; exit 1; }
"$bin/mutmut" results
"$bin/mutmut" results --all true | sed 's/.*: //' | sort | uniq -c
echo "To see one: cd $copy && $bin/mutmut show NAME"
