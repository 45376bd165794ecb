import assert from "node:assert/strict";
import { test } from "node:test";
import { reply } from "../../support/web/node/network.js";
import { sessionOf, soloWorld } from "../../support/web/node/solo.js";

test("signing out elsewhere works when a thief has used up the player's tokens", async () => {
  const { network, device, wait } = soloWorld();
  const session = { ...sessionOf("ada"), expiresAt: 2 ** 50, signedIn: false };
  device.write("session", session);
  const kept = [];
  network.answer = ({ path, body }) => {
    if (path === "/v1/tokens/revoke") {
      kept.push(body.refresh_token);
      return reply(200, null);
    }
    const fresh = { ...sessionOf("ada"), refresh_token: "fresh" };
    return kept.length ? reply(200, fresh) : reply(403, { code: "forbidden" });
  };
  const tab = device.openTab();
  const { signOutElsewhere } = await tab.import("api/sign-out.js");
  const done = signOutElsewhere(session, new AbortController().signal);
  await wait();
  await done;
  assert.deepEqual(kept, ["refresh-ada", "fresh"]);
  assert.equal(device.read("session").refresh_token, "fresh");
});
