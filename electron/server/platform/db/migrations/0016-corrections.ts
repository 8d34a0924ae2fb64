import { type Migration, runScript } from './migration.ts'

export const corrections: Migration = {
  main: (tx) =>
    runScript(
      tx,
      `
alter table hosts add column former_ids text;
alter table hosts add column animal_link text;
create index hosts_merged on hosts (id) where former_ids is not null;
create index hosts_animal_link on hosts (animal_link) where animal_link is not null;
create index change_sets_user on change_sets (user_id, id);
create index change_sets_undoes on change_sets (undoes_id) where undoes_id is not null;
`,
    ),
}
