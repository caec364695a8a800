name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One jar for every machine, so that all shards check the same code.
  jar:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./poolproof --version
      - uses: actions/upload-artifact@v4
        with:
          name: jar
          path: checker/target/poolproof.jar

  part:
    name: ${{ matrix.os }}, JDK ${{ matrix.java }}, ${{ matrix.part.name }}
    needs: jar
    runs-on: ${{ matrix.os }}
    timeout-minutes: 160
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
        java: [17, 25]
        part:
          - { name: shard-1, arguments: verify --shard 1/3 }
          - { name: shard-2, arguments: verify --shard 2/3 }
          - { name: shard-3, arguments: verify --shard 3/3 }
          - { name: mutants, arguments: mutants --all-layers }
    steps:
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - uses: actions/download-artifact@v5
        with:
          name: jar
      # The step's limit is below the job's, so that the partial report of an overrun is still uploaded.
      - run: java -XX:MaxRAMPercentage=50 -jar poolproof.jar ${{ matrix.part.arguments }} --budget 2h --out "part/${{ matrix.part.name }}"
        timeout-minutes: 145
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: part-${{ matrix.os }}-jdk${{ matrix.java }}-${{ matrix.part.name }}
          path: part

  report:
    name: report of ${{ matrix.os }}, JDK ${{ matrix.java }}
    needs: part
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
        java: [17, 25]
    steps:
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          name: jar
      - uses: actions/download-artifact@v5
        with:
          pattern: part-${{ matrix.os }}-jdk${{ matrix.java }}-*
          path: part
          merge-multiple: true
      # Named one by one, so that a part that never arrived cannot go unnoticed.
      - run: java -jar poolproof.jar report part/shard-1 part/shard-2 part/shard-3 part/mutants
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: report-${{ matrix.os }}-jdk${{ matrix.java }}
          path: poolproof-report

  mechanical:
    needs: jar
    runs-on: ubuntu-24.04
    timeout-minutes: 100
    steps:
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          name: jar
      - run: java -XX:MaxRAMPercentage=50 -jar poolproof.jar mutants --mechanical --budget 90m
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: report-mechanical
          path: poolproof-report

  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: .ci/release-trial
      - run: mvn --batch-mode --no-transfer-progress -Dquick -pl checker -am test -Dtest=PageInBrowser -Dbrowser=google-chrome
      - name: Compare the API with the last tag
        run: if tag=$(git describe --tags --abbrev=0); then .ci/compare-api "$tag"; else echo "No tag to compare with."; fi
