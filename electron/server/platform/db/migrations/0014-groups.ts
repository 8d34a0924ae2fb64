import { type Migration, runScript } from './migration.ts'

/** The list is rebuilt after this, which fills what is derived. */
export const animalsAndPathogenGroups: Migration = {
  main: (tx) =>
    runScript(
      tx,
      `
alter table hosts add column mark_institution text;
drop index hosts_mark;
drop index hosts_mark_lower;
alter table records add column mark_key $key;
create index records_mark on records (mark_key) where mark_key is not null;

alter table pathogens add column parent_name text;
create table pathogen_groups (
  name_key $key not null, pathogen_key $key not null, name text, common_names text, is_nearest integer not null,
  primary key (name_key, pathogen_key)
);
`,
    ),
}
