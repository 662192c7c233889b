import { ByheartError } from '../base/errors.ts';
import { sleep } from '../base/lock.ts';
import { writeCommit } from '../git/commit.ts';
import { readIdentity } from '../git/identity.ts';
import { fetchBranch, pushCommit } from '../git/transport.ts';
import { swapRef } from '../git/update-ref.ts';
import { type Context, reading } from '../memory/context.ts';
import { writing } from '../memory/write.ts';
import { compareSides } from '../store/divergence.ts';
import { commitMessage } from '../store/message.ts';
import { takeSnapshot } from '../store/snapshot.ts';
import { BRANCH, listStores, readTips, type Store, trackingRef } from '../store/stores.ts';
import { resolveForks } from './merge.ts';

export async function sync(context: Context): Promise<{ stores: { store: string }[] }> {
  const stores = listStores(context.repo).filter(({ kind }) => kind === 'shared');
  for (const store of stores) await syncStore(context, store);
  await reading(context, () => {});
  return { stores: stores.map(({ name }) => ({ store: name })) };
}

async function syncStore(context: Context, store: Store): Promise<void> {
  const { repo, remote } = store;
  if (!remote) throw new ByheartError('remote', 'This repository has no remote.', 'Add one with `git remote add`.');
  for (let tries = 0; tries < 30; tries++) {
    sleep(Math.random() * 50 * tries);
    fetchBranch({ repo, remote }, BRANCH);
    const tip = await writing(store, () => {
      const tips = readTips(store);
      if (tips.proposed) throw new ByheartError('remote', 'These saves await review.');
      const { tip, other, base, trouble } = takeSnapshot(store, tips);
      if (trouble) throw new ByheartError('rewritten', `The remote memory branch has ${trouble}.`);
      if (!tip || !other) return tip;
      const identity = readIdentity(context.repo);
      const { files } = resolveForks(repo, compareSides(repo, base, tip, other));
      const message = commitMessage({ action: 'merge', subject: 'the shared memory', capturedBy: identity.person });
      const { oid } = writeCommit(repo, { parents: [other, tip], files, message, identity });
      swapRef(repo, store.ref, tips.local, oid);
      return oid;
    });
    if (!tip || tip === readTips(store).fetched) return;
    if (!pushCommit({ repo, remote }, tip, BRANCH)) continue;
    swapRef(repo, trackingRef(store), readTips(store).fetched, tip);
    return;
  }
  throw new ByheartError('busy', 'The remote kept changing.', 'Try again.');
}
