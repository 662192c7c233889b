import { GIT_VALUES } from './git-call.ts';
import { PUSH_VALUES } from './git-push.ts';

/** Programs with no subcommand, whose operands are all alike. */
export const PLAIN =
  ' awk cat chgrp chmod chown cp curl dd diff echo find grep gmake head just kill killall less ln ls make mkdir more mv mvn mvnw gradle gradlew mysql pkill psql pytest rake rg rm rmdir rsync scp sed shred sqlite3 ssh tail tar tee touch truncate wget ';

/** Programs whose long flags have one dash, so `-delete` is not six flags. */
export const ONE_DASH = ' find terraform tofu terragrunt packer go java openssl ffmpeg xcodebuild vault ';

/** Flags that take no value in nearly any program. Another flag that no table lists may or may not take one. */
export const SWITCHES =
  ' -q --quiet -s --silent -v --verbose --debug -y --yes -g --global -r --recursive --force --offline --dry-run --json ';

const KUBECTL = ' -n --namespace --context --kubeconfig --cluster --user -s --server -l --selector -o --output -v ';

/** Flags that take a value, for a program or for a program and its subcommand. */
export const VALUES: Record<string, string> = {
  aws: ' --profile --region --output --endpoint-url --query ',
  curl: ' -X --request -H --header -d --data -o --output -u --user ',
  docker: ' -H --host --context --config --log-level ',
  gh: ' -R --repo -t --title -b --body ',
  git: GIT_VALUES,
  'git commit': ' -m --message -F --file -C -c --author --date ',
  'git merge': ' -m -s -X ',
  'git push': PUSH_VALUES,
  'git stash': ' -m --message ',
  'git tag': ' -m --message -F ',
  helm: ' -n --namespace --kube-context --kubeconfig ',
  kubectl: KUBECTL,
  make: ' -C -f ',
  npm: ' -w --workspace --prefix --registry ',
  oc: KUBECTL,
  pnpm: ' -F --filter -C --dir ',
  sudo: ' -u --user -g --group ',
  yarn: ' --cwd ',
};

const RECURSIVE = ' -r -R --recursive ';
const FORCE = ' -f --force ';

/** Spellings of one flag or subcommand. */
export const SYNONYMS: Record<string, string[]> = {
  chmod: [' -R --recursive '],
  chown: [' -R --recursive '],
  cp: [RECURSIVE, FORCE],
  curl: [' -X --request ', ' -k --insecure ', ' -d --data '],
  docker: [' -a --all ', ' -v --volumes '],
  'git add': [' -A --all ', FORCE],
  'git branch': [' -d --delete ', FORCE],
  'git checkout': [FORCE],
  'git clean': [FORCE],
  'git commit': [' -n --no-verify ', ' -a --all ', ' -m --message '],
  'git push': [FORCE, ' -d --delete ', ' -u --set-upstream ', ' -n --dry-run '],
  'git rebase': [' -i --interactive '],
  'git tag': [' -d --delete ', FORCE],
  helm: [' -n --namespace ', ' uninstall delete del un '],
  kubectl: [' -n --namespace ', ' -A --all-namespaces ', ' -f --filename '],
  npm: [
    ' install i add ',
    ' uninstall remove rm un ',
    ' run run-script ',
    ' test t ',
    ' -g --global ',
    ' -D --save-dev ',
    FORCE,
  ],
  pnpm: [' install i ', ' remove rm uninstall ', ' -g --global '],
  rm: [RECURSIVE, FORCE],
  sed: [' -i --in-place '],
};

export function entry<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
