# A tag such as v0.1.0 builds every binary, runs each on its own platform, and only then publishes.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: test "v$(node -p 'require("./package.json").version')" = "$GITHUB_REF_NAME"
      # npm publishes only packages that name the repository which built them.
      - run: npm pkg set repository="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run release
      - run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with: { name: tarballs, path: dist }

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: macos-15, platform: darwin-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v4
        with: { name: tarballs }
      - run: npm install --offline ./askform-[0-9]*.tgz ./askform-${{ matrix.platform }}-*.tgz
      - run: |
          id=$(echo '{"questions":[{"id":"go","question":"Go?","options":["Yes","No"]}]}' |
            npx askform ask --no-wait | jq -r .id)
          echo '{"go":"Yes"}' | npx askform answer "$id" --answers -
          npx askform wait "$id" --timeout 5

  publish:
        needs: try
    runs-on: ubuntu-24.04
    # npm trusts this workflow by its identity, so no token is kept.
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm install --global npm@^11.5.1
      - uses: actions/download-artifact@v4
        with: { name: tarballs }
      # The launcher goes after the binaries that it depends on.
      - run: |
          for tarball in askform-{linux,darwin}-*.tgz askform-[0-9]*.tgz pi-askform-*.tgz; do
            npm publish "./$tarball"
          done
