# Builds the downloads. Pushing a tag such as v1.2.0 attaches those that built to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container, and not the runner, decides how old a C library the Linux downloads run on.
          - { runner: ubuntu-latest, container: "rust:1-bookworm", target: x86_64-pc-windows-gnu }
          - { runner: ubuntu-latest, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm", target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, container: "", target: aarch64-apple-darwin }
          - { runner: macos-latest, container: "", target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - if: contains(matrix.target, 'windows')
        run: apt-get update && apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64 librsvg2-bin icoutils zip
      - run: rustup target add "$TARGET"
      - run: packaging/package "$TARGET"
      - name: Run the demo, where the runner can
        if: ${{ !contains(matrix.target, 'windows') && matrix.target != 'x86_64-apple-darwin' }}
        run: '"target/$TARGET/release/pinfall" demo'
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: target/dist/release/pinfall-*

  try-on-windows:
    if: ${{ !cancelled() }}
    needs: build
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: x86_64-pc-windows-gnu
      - run: 7z x pinfall-windows-x64.zip && pinfall-windows-x64/pinfall.exe demo

  release:
    # One platform's failure leaves its download out, and holds up no other.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: [build, try-on-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - if: needs.try-on-windows.result != 'success'
        run: rm -f pinfall-windows-*
      - run: sha256sum pinfall-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes pinfall-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
