name: Minesweeper turn by turn
description: Play Minesweeper turn by turn across workflow runs, from a form or by clicking in a README.
branding:
  icon: flag
  color: blue
inputs:
  moves:
    description: A script as for "minesweeper run", such as "clear 4 4; hint". Empty only shows the board.
    default: ""
  new:
    description: The arguments of "minesweeper new", used when there is no game or the last one has ended.
    default: --preset beginner
  save:
    description: The path of the save.
    default: saves/game.json
  key:
    description: A secret of 32 characters or more that seals the save. Play by clicking in a public repository needs it.
    default: ""
  readme:
    description: A Markdown file to hold the board. Turns on play by clicking.
    default: ""
  commit:
    description: Whether to commit and push what changed.
    default: "true"
  token:
    description: The token that pushes and answers issues.
    default: ${{ github.token }}
outputs:
  status:
    description: playing, won or lost
    value: ${{ steps.play.outputs.status }}
  turn:
    description: How many moves the game has had.
    value: ${{ steps.play.outputs.turn }}
runs:
  using: composite
  steps:
    # A step of its own, so that no package is installed with the key or the token at hand.
    - name: Build
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/esbuild.config.js" action
    - name: Play
      id: play
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/dist/action.cjs"
      env:
        INPUT_MOVES: ${{ inputs.moves }}
        INPUT_NEW: ${{ inputs.new }}
        INPUT_SAVE: ${{ inputs.save }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_README: ${{ inputs.readme }}
        INPUT_COMMIT: ${{ inputs.commit }}
        # The runner gives an input its default only where the key is absent, not where it is empty.
        INPUT_TOKEN: ${{ inputs.token || github.token }}
