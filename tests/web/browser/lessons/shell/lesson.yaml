title: Commands to click
sandbox: {providers: []}
steps:
  - title: Click them
    text: |
      Say `echo inline-$((1+1))`.

      ```sh run
      echo simple-$((6*7))
      ```

      ```sh run
      cat > tabs.txt <<'EOF'
      	one	two!

      три
      EOF
      cat -T tabs.txt
      ```

      ```sh run
      sleep 0.3; echo slow-$((2+2))
      ```

      ```hcl
      only = "to copy"
      ```
    checks:
      - file: never.txt
