import { type Migration, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer`

const TABLES = `
alter table hosts add column origin_lab text;
alter table samples add column origin_lab text;
alter table aliquots add column origin_lab text;
alter table diagnoses add column origin_lab text;
create table packages (
  ${TRACKING}, shipment_uuid $key not null unique, code text not null, lab text not null, kind text not null,
  recipient text not null, sender text, sent_date $key, return_due_date $key, made_at $key not null,
  tube_count integer not null, own_lab text, content text not null
);
create table package_tubes (
  ${TRACKING}, package_uuid $key not null, aliquot_uuid $key not null, code text not null,
  received_date $key not null, condition text not null, notes text
);
create index package_tubes_package on package_tubes (package_uuid);
create index package_tubes_aliquot on package_tubes (aliquot_uuid);
create table shipment_replies (
  ${TRACKING}, shipment_uuid $key not null unique, lab text not null, receipt text not null,
  receipt_at $key, results_at $key
);
create table partner_results (
  ${TRACKING}, shipment_uuid $key not null, test_uuid $key not null, sent_uuid $key, aliquot_uuid $key not null,
  pathogen text not null, content text not null, withdrawn integer not null, decision text not null
);
create index partner_results_shipment on partner_results (shipment_uuid);
create index partner_results_test on partner_results (test_uuid);
create index partner_results_sent on partner_results (sent_uuid);
create index partner_results_tube on partner_results (aliquot_uuid);
`

export const packages: Migration = { main: (tx) => runScript(tx, TABLES) }
