/** Sign-in with OpenID Connect: the authorization code flow, with PKCE. */

/** @import { Provider, Session } from "./types.js" */
import { tabStore } from "../storage.js";
import { ApiError, NoReplyError, send } from "./http.js";
import { base64url, randomToken } from "./random.js";
import { currentSession, switchTo } from "./session.js";

const REDIRECT_URI = `${location.origin}/`;
const TIMEOUT_MS = 15_000;
// The gateway's refusal of an ID token may lack CORS headers, and then looks like no reply.
const MAX_ATTEMPTS = 4;

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
async function fetchFromProvider(url, init) {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => Promise.reject(new Error("The sign-in service cannot be reached.")),
  );
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const cause = body?.error_description ?? body?.error ?? response.status;
  throw new Error(`The sign-in service refused: ${cause}`);
}

/**
 * Leave for the provider's page, which returns to ours.
 * @param {Provider} provider
 * @param {AbortSignal} [signal]
 */
export async function beginSignIn({ issuer, client_id }, signal) {
  const endpoints = await fetchFromProvider(
    `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
  );
  const [state, verifier] = [randomToken(), randomToken()];
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  signal?.throwIfAborted();
  tabStore.write("sign-in", { state, verifier, client_id, tokenUrl: endpoints.token_endpoint });
  const url = new URL(endpoints.authorization_endpoint);
  const parameters = {
    response_type: "code",
    scope: "openid",
    client_id,
    redirect_uri: REDIRECT_URI,
    state,
    code_challenge: base64url(new Uint8Array(digest)),
    code_challenge_method: "S256",
    // Else the provider's own cookie would undo a sign-out on a shared computer.
    prompt: "login",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.assign(url);
}

/** @param {URLSearchParams} answer */
export const isSignInAnswer = (answer) =>
  answer.has("state") && (answer.has("code") || answer.has("error"));

/**
 * @param {URLSearchParams} answer the query that the provider sent us back with
 * @returns {Promise<Session>}
 */
export async function finishSignIn(answer) {
  const begun = tabStore.read("sign-in");
  tabStore.write("sign-in", null);
  if (!begun || begun.state !== answer.get("state")) {
    throw new Error("That sign-in did not start in this tab. Please try again.");
  }
  const code = answer.get("code");
  if (!code) {
    throw new Error(`Sign-in failed: ${answer.get("error_description") ?? answer.get("error")}`);
  }
  const tokens = await fetchFromProvider(begun.tokenUrl, {
    method: "POST",
    body: new URLSearchParams({
      grant_type: "authorization_code",
      code,
      client_id: begun.client_id,
      redirect_uri: REDIRECT_URI,
      code_verifier: begun.verifier,
    }),
  });
  const session = await enterAccount(tokens.id_token, currentSession()?.refresh_token);
  switchTo(session, true);
  return session;
}

/**
 * @param {string} idToken
 * @param {string} [guestToken]
 * @returns {Promise<Session>}
 */
async function enterAccount(idToken, guestToken) {
  try {
    return await send("POST", "/v1/accounts", {
      body: { refresh_token: guestToken },
      headers: { Authorization: `Bearer ${idToken}` },
      maxAttempts: MAX_ATTEMPTS,
      // The gateway's authorizer refuses without CORS headers too.
      probes: false,
    });
  } catch (error) {
    if (error instanceof NoReplyError) {
      throw new Error("The server refused the sign-in or cannot be reached. Please try again.");
    }
    // A guest who was erased, or who belongs to another account, must not bar the way in.
    const guestRefused = error instanceof ApiError && [401, 409].includes(error.status);
    if (guestToken && guestRefused) return enterAccount(idToken);
    throw error;
  }
}
