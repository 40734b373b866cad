/** @file Starts the page. */

import { startMargins } from './board/margins.js';
import { startBoard } from './board/moving.js';
import { startControls } from './controls.js';
import { startEditor } from './dialogs/editor.js';
import { startOpening } from './dialogs/open.js';
import { startSharing } from './dialogs/share.js';
import { part } from './dom.js';
import { keepGames } from './game/earlier.js';
import { followLink } from './game/link.js';
import { keepMeasuring } from './game/standing.js';
import { replaceGame, startUndo } from './game/undo.js';
import { startCoach } from './panels/coach.js';
import { startDrill } from './panels/drill.js';
import { startEditing } from './panels/editing.js';
import { startFind } from './panels/find.js';
import { startGraph } from './panels/graph.js';
import { startLines } from './panels/lines.js';
import { startMoves } from './panels/moves.js';
import { startPlay } from './panels/play.js';
import { startReview } from './panels/review.js';
import { startSquares } from './panels/squares.js';
import { startTabs } from './panels/tabs.js';
import { startWeights } from './panels/weights.js';
import { ask, complain, limit, watchConnection } from './server.js';
import { state, update } from './state.js';
import { isReload, keepSaving, restore } from './storage.js';

/** @param {import('./wire.js').Setup} setup */
async function start(setup) {
  update({ game: setup.game, model: { name: setup.models[0] } });
  limit.bytes = setup.max_bytes;
  const isFresh = !isReload();
  restore();
  const isGone = 'name' in state.model && !setup.models.includes(state.model.name);
  if (isGone || (isFresh && setup.is_model_given)) update({ model: { name: setup.models[0] } });
  keepGames(setup);
  await followLink();
  addEventListener('hashchange', followLink);
  part('new').onclick = () => replaceGame(setup.game);

  keepMeasuring();
  startBoard();
  startMargins();
  startControls();
  startLines(setup);
  startMoves();
  startEditing();
  startSquares();
  startReview();
  startGraph();
  startDrill();
  startCoach(setup);
  startUndo();
  startPlay(setup);
  startWeights(setup);
  startFind(setup);
  startTabs();
  startOpening();
  startSharing();
  startEditor(setup);
  keepSaving();
  document.body.classList.remove('starting');
}

watchConnection();
ask('setup', {}).then(start).catch(complain());
