import { runScript, type Migration } from './migration.ts'

export const referenceTables: Migration = {
  main: (tx) =>
    runScript(
      tx,
      `
alter table taxa add column other_common_names text;
alter table taxa add column former_names text;
alter table taxa add column modified text;
alter table pathogens add column former_names text;
`,
    ),
}
