x-a:
-
- [!!null ]
