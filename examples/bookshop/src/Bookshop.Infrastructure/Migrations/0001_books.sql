create table "Books" (
    "Id" uuid primary key,
    "Title" text not null,
    "Copies" integer not null
);
