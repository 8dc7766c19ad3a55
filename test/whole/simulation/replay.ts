// Holds one wave's records, in the order of the log, and its answers against the model.
import { expect } from "vitest";
import { isWaiting } from "./model.ts";
import { isPostingStep, replayPosting } from "./posting.ts";
import { totalCentsOf } from "./sales.ts";

const NOT_SCRIPTED = ["sign_in", "show_request"];

export function replayWave(group, calls, records, saw) {
  const { model } = group;
  // A call reads at some moment of its wave, and commits later.
  const moments = [model.snapshot()];
  const dueResults = new Map();
  for (const record of records) {
    if (record.tool === "key.revoke" && record.status === "ok") model.revokedKeys.add(record.target);
    if (isPostingStep(record)) {
      replayPosting(model, record, saw);
      moments.push(model.snapshot());
    }
    if (["operator", "system"].includes(record.role) || NOT_SCRIPTED.includes(record.tool)) continue;
    const where = `record ${JSON.stringify(record)}`;
    const alike = calls.filter((call) => isRecordOf(call, record));
    const call = alike.find(({ answer }) => answer.receipt?.seq === record.seq) ?? alike[0];
    expect(call, `nobody made the call of ${where}`).toBeDefined();
    expect(model.revokedKeys.has(record.credential), `a revoked key made ${where}`).toBe(false);
    group.subjects.set(call.person, record.subject);
    const step = { model, moments, call, record, where, saw };
    if (record.status === "ok") {
      dueResults.set(record.seq, replaySuccess(step));
      moments.push(model.snapshot());
    } else checkRefusal(step);
  }
  for (const call of calls) checkAnswer(call, { model, records, dueResults, saw });
}

function isRecordOf({ key, action, argsHash }, record) {
  return key.id === record.credential && action.tool === record.tool && argsHash === record.args_sha256;
}

function reasonsToRefuse(model, call) {
  if (!call.action.roles.includes(call.person.role)) return ["denied"];
  const earlier = model.repeated(call);
  if (earlier) return earlier.args === JSON.stringify(call.args) ? [] : ["conflict"];
  return codesIn(call.action.refusals(model, call));
}

function codesIn(reasons = {}) {
  return Object.keys(reasons).filter((code) => reasons[code]);
}

/** A refusal changes nothing, so it may rest on what was true at any moment of its wave so far. */
function checkRefusal({ model, moments, call, record, where, saw }) {
  const isBusy = call.answer.text?.includes("Others keep changing this");
  if (record.code === "unavailable" || isBusy) return;
  const fits = (reason) => reason.split(":")[0] === record.code;
  const fitting = moments.flatMap((moment) => reasonsToRefuse(moment, call)).filter(fits);
  const excuses = codesIn(call.action.excuses?.(model, call)).filter(fits);
  expect([...fitting, ...excuses], `no rule calls for ${where}: ${call.answer.text}`).not.toEqual([]);
  if (new Set(fitting).size === 1 && fitting[0] !== record.code) saw(fitting[0]);
}

/** Gives what the caller must have been shown. */
function replaySuccess(step) {
  const { model, moments, call, record, where, saw } = step;
  const { action } = call;
  if (record.detail === "duplicate") return replayRepeat(step);
  expect(model.repeated(call), `a repeat was done again: ${where}`).toBeUndefined();
  const reasons = reasonsToRefuse(model, call);
  if (!action.apply) {
    expect(reasons, `the rules refuse ${where}`).toEqual([]);
    return action.sell ? replaySale(step) : action.shows(moments, call);
  }
  const request = action.apply(model, call, record, moments);
  // What leaves a request waiting grants nothing, so it too may rest on an earlier moment.
  const isExcused =
    isWaiting(request) && moments.some((moment) => reasonsToRefuse(moment, call).length === 0);
  if (!isExcused) expect(reasons, `the rules refuse ${where}`).toEqual([]);
  const { id, status, bookingId, amount, obstacle, detail = status, event = detail } = request;
  expect(record, where).toMatchObject({ detail, request: id, booking: bookingId });
  expect(record.amount, where).toBe(amount?.toFixed(2));
  model.remember(call, id);
  saw(`${action.tool} ${event}`);
  if (obstacle) saw(`${call.person.role} met the ${obstacle}`);
  const money = amount === null || action.click ? {} : { amount: { amount: amount.toFixed(2) } };
  return { request_id: id, status, duplicate: false, ...money };
}

function replaySale({ model, call, record, where, saw }) {
  const sale = call.action.sell(model, call, record);
  expect(record.booking, where).toBe(sale.id);
  model.remember(call, sale.id);
  saw(`${call.action.tool} ${sale.status}`);
  const total = { amount: (totalCentsOf(sale) / 100).toFixed(2) };
  return { booking_id: sale.id, status: sale.status, total, duplicate: false };
}

function replayRepeat({ moments, call, record, where, saw }) {
  const id = call.action.sell ? record.booking : record.request;
  const fitting = moments.filter(
    (moment) => moment.repeated(call)?.id === id && reasonsToRefuse(moment, call).length === 0,
  );
  expect(fitting.length, `nothing is repeated by ${where}`).toBeGreaterThan(0);
  if (call.action.sell) {
    saw("repeat of a sale");
    return { booking_id: id, duplicate: true };
  }
  saw(call.args.idempotency_key ? "repeat with a key" : "repeat without a key");
  const status = expect.toBeOneOf(fitting.map((moment) => moment.requests.get(id).status));
  return { request_id: id, status, duplicate: true };
}

function checkAnswer(call, { model, records, dueResults, saw }) {
  const { answer, key, action, args } = call;
  const where = `${action.tool} ${JSON.stringify(args)} answered ${JSON.stringify(answer)}`;
  saw(answer.outcome);
  if (answer.outcome === "unauthorized") return expect(model.revokedKeys, where).toContain(key.id);
  if (!answer.receipt) return expect(answer.outcome, where).toBe("unavailable");
  const record = records.find(({ seq }) => seq === answer.receipt.seq);
  expect(record !== undefined && isRecordOf(call, record), `another call's receipt: ${where}`).toBe(true);
  expect(answer.outcome, where).toBe(record.code ?? "ok");
  if (answer.outcome === "ok") expect(answer.result, where).toMatchObject(dueResults.get(record.seq));
}
