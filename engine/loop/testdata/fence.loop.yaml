```yaml
name: a
```
