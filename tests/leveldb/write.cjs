// Writes the folders beside it with the library that Foundry uses, and `expected.json`: what that
// library reads back from each. Run: npm install --no-save classic-level@3 && node write.cjs

const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { ClassicLevel } = require("classic-level");

const EVENING = 1_773_518_400_000;
const expected = {};
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Each step opens the store anew, which turns the journal of the one before into a table. */
async function write(folder, options, ...steps) {
  for (const step of steps) {
    const db = new ClassicLevel(folder, options);
    await db.open();
    await step(db);
    expected[folder] = Object.fromEntries((await db.iterator().all()).map(([k, v]) => [k, digest(v)]));
    await db.close();
  }
  for (const name of ["LOG", "LOG.old"]) fs.rmSync(`${folder}/${name}`, { force: true });
}

const SPEAKERS = [{ alias: "Zoé", actor: "golem" }, { actor: "golem" }, { actor: "gone" }];
const id = (n) => `m${String((n * 37) % 101).padStart(3, "0")}`; // not in the order of time
const remove = (n) => ({ type: "del", key: `!messages!${id(n)}` });
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);

function roll(n, more) {
  const term = { class: "Die", number: 1, faces: 100, results: [{ result: n + 1, active: true }] };
  const rolls = [JSON.stringify({ formula: "1d100", terms: [term] })];
  const heading = { _id: id(n), author: "ines", timestamp: EVENING + n * 60_000, speaker: SPEAKERS[n % 3] };
  const value = JSON.stringify({ ...heading, content: "CHATTER", rolls, whisper: [], ...more });
  return { type: "put", key: `!messages!${id(n)}`, value };
}

async function main() {
  process.chdir(__dirname);
  for (const folder of ["quais", "plain", "cleared", "leftover"]) fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync("quais/data", { recursive: true });
  fs.mkdirSync("leftover");
  const store = "quais/data/messages";
  const long = { content: "CHATTER ".repeat(9000) }; // over two blocks of a journal

  // Rolls 0 to 49 show 1 to 50. Those left are 5 to 9, 12 to 19 and 21 to 49; 30 is made private.
  await write(
    store,
    {},
    (db) => db.batch(range(0, 40).map((n) => roll(n, n === 7 ? long : {}))),
    async (db) => {
      const table = fs.readdirSync(store).find((name) => name.endsWith(".ldb"));
      fs.copyFileSync(`${store}/${table}`, `leftover/${table}`);
      await db.batch(range(0, 5).map(remove));
      await db.compactRange("!", "~"); // the five and their deletions are now in no file
      await db.batch([remove(10), remove(11), remove(12), ...range(40, 45).map((n) => roll(n))]);
    },
    async (db) => {
      for (const n of range(45, 50)) await db.batch([roll(n, n === 47 ? long : {})]);
      await db.batch([remove(20), roll(12), roll(30, { whisper: ["gm"] })]);
    },
  );
  const put = (key, value) => (db) => db.put(key, JSON.stringify(value));
  await write(
    "quais/data/actors",
    {},
    put("!actors!golem", { _id: "golem", name: "Golem" }),
    put("!actors!golem", { _id: "golem", name: "Golem d’os" }),
    put("!actors.items!golem.club", { _id: "golem", name: "Club" }),
  );
  await write("quais/data/users", {}, put("!users!ines", { _id: "ines", name: "Inès", password: "HASH" }));
  fs.writeFileSync("quais/data/messages.db", "");
  fs.writeFileSync("quais/world.json", '{"title": "Les quais", "system": "free", "coreVersion": "13"}\n');

  const fill = (db) => db.batch(range(0, 12).map((n) => roll(n)));
  await write("plain", { compression: false, blockSize: 1024 }, fill, (db) => db.batch([remove(3), roll(20)]));
  await write("cleared", {}, fill, (db) => db.clear());
  fs.writeFileSync("expected.json", `${JSON.stringify(expected, null, 1)}\n`);
}

main();
