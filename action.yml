name: Noisefloor
description: Says whether a run really beats another, in the job summary and on the pull request.
branding:
  icon: bar-chart-2
  color: gray-dark

inputs:
  command:
    description: compare, suite or gate.
    default: gate
  runs:
    description: >-
      One run to a line, as the command line takes them, with the baseline first. A path may have
      wildcards.
    required: true
  options:
    description: The command line's flags, as in "--margin 0.02". A value may be in quotes.
    default: ""
  settings:
    description: The path of a settings file, such as "noisefloor read -o" writes. The options override it.
    default: ""
  allow-undecided:
    description: Whether an undecided gate or comparison, or a suite with an open doubt, lets the job pass.
    default: "false"
  comment:
    description: Whether to keep this step's comment on the pull request up to date.
    default: "true"
  comment-key:
    description: >-
      Tells apart the comments of a reusable workflow that is called more than once. Other steps
      and jobs have comments of their own without it.
    default: noisefloor
  matrix:
    description: Tells apart the comments of a matrix's jobs, and is shown in each. Leave it as it is.
    default: ${{ toJSON(matrix) }}
  github-token:
    description: >-
      For the comment, which needs the permission "pull-requests write", and for a tarball in a
      private release.
    default: ${{ github.token }}
  tarball:
    description: The path or URL of Noisefloor's npm tarball, in place of this release's own.
    default: ""
  tarball-sha256:
    description: The tarball's checksum. A URL needs one if the Action is pinned by SHA.
    default: ""

outputs:
  verdict:
    description: >-
      Of a gate, pass, fail or undecided. Of a comparison, b_better, a_better, equivalent or
      undecided. Of a suite, leader, undecided or untested. Of input that was refused, error.
  report:
    description: The path of the report, as Markdown.
  html:
    description: The path of the HTML report of a comparison or a suite.
  json:
    description: The path of the result, as JSON.

runs:
  using: node24
  main: action/main.mjs
