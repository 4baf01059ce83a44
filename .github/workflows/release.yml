# A tag such as v0.2.0 gives a draft release, with a wheel and a plain binary for each system.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin, check: --no-sandbox }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, check: --no-sandbox }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: The tag names the version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      # The wheel carries check.html, which needs the WebAssembly target wherever it is built.
      - run: rustup target add wasm32-unknown-unknown
      # On Linux this builds against glibc 2.28, which is old enough for Gradescope's image.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          before-script-linux: rustup target add wasm32-unknown-unknown
          args: --release --strip --out wheels
      - name: Use the wheel as a student would
        run: .ci/check-wheel wheels/*.whl ${{ matrix.check }}
      - name: Pack the plain binary
        run: |
          mkdir dist plain
          cp wheels/*.whl dist/
          unzip -j wheels/*.whl '*/scripts/mazejudge' -d plain
          cp LICENSE plain/
          tar -czf "dist/mazejudge-$TARGET.tar.gz" -C plain mazejudge LICENSE
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
