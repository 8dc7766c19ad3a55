// Holds one wave's records, in the order of the log, and its answers against the model.
import { expect } from "vitest";
import { isWaiting } from "./model.ts";
import { totalCentsOf } from "./sales.ts";

export function replayWave(group, calls, records, saw) {
  const { model } = group;
  model.moveTo(Date.now());
  const before = model.snapshot();
  const afterEachSale = [];
  const dueResults = new Map();
  for (const record of records) {
    if (record.tool === "key.revoke" && record.status === "ok") model.revokedKeys.add(record.target);
    if (record.role === "operator") continue;
    const where = `record ${JSON.stringify(record)}`;
    const alike = calls.filter((call) => isRecordOf(call, record));
    const call = alike.find(({ answer }) => answer.receipt?.seq === record.seq) ?? alike[0];
    expect(call, `nobody made the call of ${where}`).toBeDefined();
    expect(model.revokedKeys.has(record.credential), `a revoked key made ${where}`).toBe(false);
    group.subjects.set(call.person, record.subject);
    const step = { model, before, afterEachSale, call, record, where, saw };
    if (record.status === "ok") dueResults.set(record.seq, replaySuccess(step));
    else checkRefusal(step);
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
  const reasons = call.action.refusals(model, call);
  return Object.keys(reasons).filter((code) => reasons[code]);
}

/** A refusal changes nothing, so it may rest on what was true when its wave began. */
function checkRefusal({ model, before, afterEachSale, call, record, where, saw }) {
  const isBusy = call.answer.text?.includes("Others keep changing this");
  if (record.code === "unavailable" || isBusy) return;
  // A guest's holds rise and fall within one wave.
  const moments = [before, ...(call.action.sell ? afterEachSale : []), model];
  const reasons = moments.flatMap((moment) => reasonsToRefuse(moment, call));
  const fitting = reasons.filter((reason) => reason.split(":")[0] === record.code);
  expect(fitting, `no rule calls for ${where}: ${call.answer.text}`).not.toEqual([]);
  if (new Set(fitting).size === 1 && fitting[0] !== record.code) saw(fitting[0]);
}

/** Gives what the caller must have been shown. */
function replaySuccess(step) {
  const { model, before, call, record, where, saw } = step;
  const { action } = call;
  const reasons = reasonsToRefuse(model, call);
  const earlier = model.repeated(call);
  if (earlier || !action.apply) {
    expect(reasons, `the rules refuse ${where}`).toEqual([]);
    if (action.sell) return replaySale(step, earlier);
    return earlier ? replayRepeat(step, earlier.id) : action.shows(model, call);
  }
  const request = action.apply(model, call, record);
  // Filing a request that only waits grants nothing, so it too may rest on the start of its wave.
  const isExcused = isWaiting(request) && reasonsToRefuse(before, call).length === 0;
  if (!isExcused) expect(reasons, `the rules refuse ${where}`).toEqual([]);
  const { id, status, booking, amount, obstacle } = request;
  expect(record, where).toMatchObject({ detail: status, request: id, booking: booking.booking_id });
  expect(record.amount, where).toBe(amount?.toFixed(2));
  model.remember(call, id);
  saw(`${action.tool} ${status}`);
  if (isWaiting(request) && obstacle) saw(`${call.person.role} met the ${obstacle}`);
  const money = amount === null ? {} : { amount: { amount: amount.toFixed(2) } };
  return { request_id: id, status, duplicate: false, ...money };
}

function replaySale({ model, afterEachSale, call, record, where, saw }, earlier) {
  if (earlier) {
    expect(record, where).toMatchObject({ detail: "duplicate", booking: earlier.id });
    saw("repeat of a sale");
    return { booking_id: earlier.id, duplicate: true };
  }
  const sale = call.action.sell(model, call, record);
  expect(record.booking, where).toBe(sale.id);
  model.remember(call, sale.id);
  afterEachSale.push(model.snapshot());
  saw(`${call.action.tool} ${sale.status}`);
  const total = { amount: (totalCentsOf(sale) / 100).toFixed(2) };
  return { booking_id: sale.id, status: sale.status, total, duplicate: false };
}

function replayRepeat({ model, before, call, record, where, saw }, id) {
  expect(record, where).toMatchObject({ detail: "duplicate", request: id });
  saw(call.args.idempotency_key ? "repeat with a key" : "repeat without a key");
  const sinceWaveBegan = (before.requests.get(id)?.history.length ?? 1) - 1;
  const status = expect.toBeOneOf(model.requests.get(id).history.slice(sinceWaveBegan));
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
