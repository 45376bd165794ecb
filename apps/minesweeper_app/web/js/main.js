import { onPlayerChange, onPlayerNotice } from "./api/session.js";
import { finishSignIn, isSignInAnswer } from "./api/sign-in.js";
import { daily } from "./daily/screen.js";
import { clearAndReload, startRouter } from "./router.js";
import { games } from "./screens/games.js";
import { leaderboards } from "./screens/leaderboards.js";
import { showPlay } from "./screens/play.js";
import { watchReplay } from "./screens/replay.js";
import { settings } from "./screens/settings.js";
import { notify, notifyError, showConnection } from "./ui/notices.js";

showConnection();

const answer = new URLSearchParams(location.search);
if (isSignInAnswer(answer)) {
  history.replaceState(null, "", `${location.pathname}#/settings`);
  await finishSignIn(answer).then(
    ({ player }) => notify(`Signed in as ${player.name}.`),
    notifyError,
  );
}

onPlayerChange(clearAndReload);
onPlayerNotice(notify);
startRouter(
  {
    leaderboards: { title: "Leaderboards", screen: leaderboards },
    daily: { title: "Daily challenge", screen: daily },
    games: { title: "Your games", screen: games },
    settings: { title: "Settings", screen: settings },
    // Few players ever open it, so the others do not load its modules.
    moderation: {
      title: "Moderation",
      screen: async (visit) => (await import("./moderation/screen.js")).moderation(visit),
    },
    players: {
      title: "Player",
      screen: async (visit) => (await import("./players/screen.js")).playerPage(visit),
    },
    race: {
      title: "Race",
      screen: async (visit) => (await import("./race/screen.js")).race(visit),
    },
    replay: { title: "Replay", screen: watchReplay },
  },
  showPlay,
);
