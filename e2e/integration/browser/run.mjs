// Runs against the last build. `--test-name-pattern=WebKit`, before this file's name, picks tests.
import './main-path.mjs'
import './docusaurus.mjs'
import './policy.mjs'
