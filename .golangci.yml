version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocritic:
      disabled-checks:
        - captLocal # L, N and B are the papers' own names
    revive:
      rules:
        - name: package-comments
        - name: exported
          arguments: [disableStutteringCheck]
        - name: error-strings
        - name: indent-error-flow
        - name: redefines-builtin-id
        - name: superfluous-else
    # Data flows one way: settings, experiment, result, store, then chart and report.
    depguard:
      rules:
        config-is-a-leaf:
          files: ["**/internal/config/**", "!$test"]
          deny:
            - pkg: github.com/reclaim-figures/reclaim
              desc: config depends on nothing in the project
        mathematics:
          files:
            - "**/internal/{rng,kernel,formula,spacing,nearest,stats,landscape,ensemble,bounds,problem,oracle,optim,curvature,mnist}/**"
            - "!$test"
          deny:
            - { pkg: github.com/reclaim-figures/reclaim/internal/claim, desc: mathematics knows nothing of experiments }
            - { pkg: github.com/reclaim-figures/reclaim/internal/config, desc: mathematics knows nothing of settings files }
            - { pkg: github.com/reclaim-figures/reclaim/experiments, desc: mathematics knows nothing of experiments }
        experiments:
          files: ["**/experiments/**", "**/internal/claim/**", "!$test"]
          deny:
            - { pkg: os$, desc: an experiment touches no file }
            - { pkg: time$, desc: an experiment reads no clock }
            - { pkg: flag$, desc: an experiment reads no flag }
            - { pkg: math/rand, desc: randomness comes from Run.Stream }
            - { pkg: gonum.org/v1/plot, desc: an experiment returns figures as data }
            - { pkg: github.com/reclaim-figures/reclaim/internal/chart, desc: an experiment returns figures as data }
            - { pkg: github.com/reclaim-figures/reclaim/internal/report, desc: an experiment returns data }
            - { pkg: github.com/reclaim-figures/reclaim/internal/store, desc: an experiment touches no file }
            - { pkg: github.com/reclaim-figures/reclaim/internal/driver, desc: the driver calls experiments }
        renderers:
          files: ["**/internal/{chart,report,tex}/**", "!$test"]
          deny:
            - { pkg: github.com/reclaim-figures/reclaim/internal/stats, desc: a renderer computes no statistic }
            - { pkg: gonum.org/v1/gonum/stat, desc: a renderer computes no statistic }
            - { pkg: github.com/reclaim-figures/reclaim/internal/driver, desc: a renderer only reads results }
            - { pkg: github.com/reclaim-figures/reclaim/experiments, desc: a renderer only reads results }

formatters:
  enable:
    - gofmt
