# shellcheck shell=bash disable=SC2154
# The Python package.

build_python_package() {
  (cd "$project" && include_python && configure_release && cmake --build --preset release --target dlx_python >&2)
}

measure_python() {
  build_python_package
  PYTHONPATH=$project/build/python "$system_python" "$project/benchmarks/python_calls.py" "$runs" \
    "$(equivalents "$project/datasets/easy.txt" 1000000)" "$project"/datasets/{queens-14,pentomino-6x10}.dlx
}
