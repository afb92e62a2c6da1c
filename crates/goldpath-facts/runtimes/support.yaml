# The last day of free security fixes for each release. The sources are as they stood on 2026-08-22.
# `channels` follow each project's schedule, up to the month in which its next release is due.
support:
  node:
    compiled: 2026-12-26
    sources: https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/nodejs.md
    ends:
      "10": 2021-04-30
      "12": 2022-04-30
      "14": 2023-04-30
      "16": 2023-09-11
      "17": 2022-06-01
      "18": 2025-04-30
      "19": 2023-06-01
      "20": 2026-04-30
      "21": 2024-06-01
      "22": 2027-04-30
      "23": 2025-06-01
      "24": 2028-04-30
      "25": 2026-06-01
      "26": 2029-04-30
    channels:
      latest: {release: "26", from: 2026-05-05, until: 2027-03-31}
      lts: {release: "26", from: 2026-10-28, until: 2027-09-30}
  python:
    compiled: 2026-12-26
    sources: https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/python.md
    ends:
      "2.7": 2020-01-01
      "3.5": 2020-09-30
      "3.6": 2021-12-23
      "3.7": 2023-06-27
      "3.8": 2024-10-07
      "3.9": 2025-10-31
      "3.10": 2026-10-31
      "3.11": 2027-10-31
      "3.12": 2028-10-31
      "3.13": 2029-10-31
      "3.14": 2030-10-31
    channels:
      latest: {release: "3.15", from: 2026-11-01, until: 2027-09-30}
  # A release ends when the second after it comes out, so the newest two have no date.
  go:
    compiled: 2026-12-26
    sources: https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/go.md
    ends:
      "1.18": 2023-02-01
      "1.19": 2023-09-06
      "1.20": 2024-02-06
      "1.21": 2024-08-13
      "1.22": 2025-02-11
      "1.23": 2025-08-12
      "1.24": 2026-02-10
      "1.25": 2026-08-19
      "1.26": null
      "1.27": null
    channels:
      latest: {release: "1.27", from: 2026-08-19, until: 2027-01-31}
      previous: {release: "1.26", from: 2026-08-19, until: 2027-01-31}
  # Eclipse Temurin's dates, and Oracle's for the releases that Temurin never built.
  java:
    compiled: 2026-12-26
    sources:
      - https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/eclipse-temurin.md
      - https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/oracle-jdk.md
    ends:
      "7": 2019-07-31
      "8": 2030-12-31
      "9": 2018-03-20
      "10": 2018-09-25
      "11": 2027-10-31
      "12": 2019-09-17
      "13": 2020-03-17
      "14": 2020-09-16
      "15": 2021-03-16
      "16": 2021-09-30
      "17": 2027-10-31
      "18": 2022-09-30
      "19": 2023-03-31
      "20": 2023-09-19
      "21": 2029-12-31
      "22": 2024-09-17
      "23": 2025-03-18
      "24": 2025-09-16
      "25": 2031-09-30
      "26": 2026-09-15
  dotnet:
    compiled: 2026-12-26
    sources: https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/dotnet.md
    ends:
      "2": 2021-08-21
      "3": 2022-12-13
      "5": 2022-05-10
      "6": 2024-11-12
      "7": 2024-05-14
      "8": 2026-11-10
      "9": 2026-11-10
      "10": 2028-11-14
  spring-boot:
    compiled: 2026-12-26
    sources: https://github.com/endoflife-date/endoflife.date/blob/a70eca337600e7d721dc48112c271f98661d208b/products/spring-boot.md
    ends:
      "1.5": 2019-08-06
      "2.7": 2023-06-30
      "3.0": 2023-12-31
      "3.1": 2024-06-30
      "3.2": 2024-12-31
      "3.3": 2025-06-30
      "3.4": 2025-12-31
      "3.5": 2026-06-30
      "4.0": 2026-12-31
      "4.1": 2027-07-31
